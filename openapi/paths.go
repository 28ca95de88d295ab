package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A pathSetting is a key of x-mcp whose value is a path into an answer.
type pathSetting struct {
	key, text string
}

// checkPaths finds, at load, each of an operation's paths that is misspelt.
func checkPaths(x operationExtension) error {
	for _, setting := range x.paths() {
		if _, err := tree.ParsePath(setting.text); err != nil {
			return fmt.Errorf("%s: %w", setting.key, err)
		}
	}
	return nil
}

// checkPollPaths compares a poll's paths with the answers that the document
// describes. Documents omit fields, so a miss is an error only where the schema
// allows no other key.
func (c *compiler) checkPollPaths(op *operation) error {
	poll := op.extension.Poll
	for _, setting := range pollPaths(poll) {
		source := c.tools[poll.Tool]
		if strings.HasPrefix(setting.key, "poll.arguments.") {
			source = op.tool
		}
		path, _ := tree.ParsePath(setting.text) // checkPaths has passed it.
		found := jsonschema.Parse(source.Shapes().Output).Find(path)
		if found.Verdict != jsonschema.Undeclared {
			continue
		}
		problem := fmt.Sprintf("%s: the answer of %s has no %q%s", setting.key, source.Name, setting.text, validate.Suggest(found.Rest[0].Key, found.Keys))
		if found.Schema.Resolve().Closed() {
			return errors.New(problem)
		}
		c.warnings = append(c.warnings, op.String()+": x-mcp: "+problem)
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
	if x.Paging != nil {
		all = append(all, pagingPaths(x.Paging)...)
	}
	if x.Poll != nil {
		all = append(all, pollPaths(x.Poll)...)
	}
	return all
}

func pollPaths(poll *catalog.Poll) []pathSetting {
	all := []pathSetting{
		{key: "poll.status", text: poll.Status},
		{key: "poll.text", text: poll.Text},
		{key: "poll.error", text: poll.Error},
	}
	for _, name := range slices.Sorted(maps.Keys(poll.Arguments)) {
		all = append(all, pathSetting{key: "poll.arguments." + name, text: poll.Arguments[name]})
	}
	for _, label := range slices.Sorted(maps.Keys(poll.Notes)) {
		all = append(all, pathSetting{key: "poll.notes." + label, text: poll.Notes[label]})
	}
	return all
}

func pagingPaths(x *catalog.Paging) []pathSetting {
	return append([]pathSetting{
		{key: "paging.items", text: x.Items},
		{key: "paging.next", text: x.Next},
		{key: "paging.last", text: x.Last},
		{key: "paging.more", text: x.More},
		{key: "paging.total", text: x.Total},
	}, pagingArguments(x)...)
}

func pagingArguments(x *catalog.Paging) []pathSetting {
	return []pathSetting{
		{key: "paging.page", text: x.Page},
		{key: "paging.offset", text: x.Offset},
		{key: "paging.cursor", text: x.Cursor},
		{key: "paging.size", text: x.Size},
	}
}
