package openapi

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A pathSetting is a key of x-mcp whose value is a path into an answer.
type pathSetting struct {
	key, text string
}

// checkPaths finds, at load, each of an operation's paths that is misspelt.
func (c *compiler) checkPaths(op *operation) error {
	for _, setting := range op.extension.paths() {
		if _, err := tree.ParsePath(setting.text); err != nil {
			return fmt.Errorf("%s: %w", setting.key, err)
		}
	}
	return nil
}

func (x operationExtension) paths() []pathSetting {
	var all []pathSetting
	add := func(key, text string) { all = append(all, pathSetting{key: key, text: text}) }
	if x.Resource != nil {
		add("resource.field", x.Resource.Field)
	}
	if stream := x.Stream; stream != nil {
		add("stream.text.field", cmp.Or(stream.Text, &catalog.Event{}).Field)
		add("stream.end.field", cmp.Or(stream.End, &catalog.Event{}).Field)
		add("stream.error.field", cmp.Or(stream.Error, &catalog.Event{}).Field)
		for _, label := range slices.Sorted(maps.Keys(stream.Notes)) {
			add("stream.notes."+label+".field", stream.Notes[label].Field)
		}
	}
	if poll := x.Poll; poll != nil {
		add("poll.status", poll.Status)
		add("poll.text", poll.Text)
		add("poll.error", poll.Error)
		for _, name := range slices.Sorted(maps.Keys(poll.Arguments)) {
			add("poll.arguments."+name, poll.Arguments[name])
		}
		for _, label := range slices.Sorted(maps.Keys(poll.Notes)) {
			add("poll.notes."+label, poll.Notes[label])
		}
	}
	return all
}
