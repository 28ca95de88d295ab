package held

import (
	"context"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/own"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Reader is the tool that reads a store's answers.
type Reader struct {
	*Store
	// Name is read_answer, unless the API has a tool of that name.
	Name string
}

// NewReader chooses a name that isTaken is false for.
func NewReader(store *Store, isTaken func(name string) bool) *Reader {
	name := "read_answer"
	for isTaken(name) {
		name += "_"
	}
	return &Reader{Store: store, Name: name}
}

// Tool returns the reader as a tool. It sends nothing.
func (r *Reader) Tool() *own.Tool {
	return own.New(own.Spec{
		Name:        r.Name,
		Description: "Read more of a cut answer, as its note says. Sends nothing.",
		Input:       `{"type":"object","properties":{"id":{"type":"string"},"_fields":` + toolset.FieldsSchema + `,"_offset":` + toolset.OffsetSchema + `},"required":["id"]}`,
		Handle:      r.read,
	})
}

// Spell writes the call that reads these fields of an answer, from this offset on.
func (r *Reader) Spell(id, fields string, offset int) string {
	arguments := tree.NewObject().Set("id", tree.Text(id))
	if fields != "" {
		arguments.Set(call.FieldsArgument, tree.Text(fields))
	}
	if offset > 0 {
		arguments.Set(call.OffsetArgument, tree.Raw(strconv.Itoa(offset)))
	}
	return r.Name + " " + arguments.String()
}

func (r *Reader) read(_ context.Context, c *call.Call) (*call.Answer, error) {
	id := strings.TrimSpace(c.Values.Get("id").Str)
	answer := r.get(c.Caller, id)
	if answer == nil {
		return nil, call.Advise(r.whyMissing(id), "Do not repeat a write to see its answer; read what it changed instead.")
	}
	if answer.Form == call.Streamed {
		answer.Form = call.Text // Its pages have a result's usual size.
	}
	if answer.Partial {
		answer.Notef("Incomplete: this is all that arrived, but the answer did not reach its end.")
	}
	return answer, nil
}

func (r *Reader) whyMissing(id string) error {
	if !strings.HasPrefix(id, r.tag) {
		return call.Invalid.Errorf("no answer has that id here: it is held by another replica, expired when the bridge restarted, or is mistyped")
	}
	return call.Invalid.Errorf("that answer has expired, or is another caller's: each is held for %.0f minutes, or until newer ones fill %d MiB", lifetime.Minutes(), maxBytes>>20)
}
