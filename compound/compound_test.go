package compound

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func read(key, arguments string, after ...string) catalog.Part {
	return catalog.Part{Key: key, Tool: key, Arguments: json.RawMessage(arguments), After: after}
}

func write(key, arguments string, after ...string) catalog.Part {
	part := read(key, arguments, after...)
	part.Write = true
	return part
}

// echo takes a second and answers with its arguments. The part "bad" fails, and
// "cut" is incomplete.
func echo(_ context.Context, c *call.Call) (*call.Answer, error) {
	time.Sleep(time.Second)
	if c.Name == "bad" {
		return nil, errors.New("down")
	}
	return &call.Answer{Form: call.JSON, Body: string(c.Arguments), Partial: c.Name == "cut"}, nil
}

// runParts returns each part's answer or error under its key. Every tool has the
// query parameter "filter", and takes all else in its body.
func runParts(ctx context.Context, parts []catalog.Part) (string, error) {
	tool := &catalog.Tool{Detail: catalog.Ready(&catalog.Detail{Args: []catalog.Arg{{Name: "filter", In: catalog.Query}}})}
	c := &call.Call{Tool: &catalog.Tool{Parts: parts}}
	c.Arguments = json.RawMessage(`{"id":9007199254740993,"deep":[null],"sly":"$args.id","rows":[{"id":1},{}]}`)
	answer, err := Runner{Enter: echo, Tool: func(string) *catalog.Tool { return tool }}.Handle(ctx, c)
	joined := tree.NewObject()
	for _, part := range answer.Parts {
		if part.Err != nil {
			joined.Ensure(part.Key).Set("error", tree.Text(part.Err.Error()))
		} else {
			joined.Set(part.Key, tree.Raw(part.Answer.Body))
		}
	}
	return joined.String(), err
}

func TestRun(t *testing.T) {
	for name, c := range map[string]struct {
		parts   []catalog.Part
		want    string
		seconds time.Duration
		fails   bool
	}{
		"reads run at once": {[]catalog.Part{read("a", `{}`), read("b", `{}`)}, `{"a":{},"b":{}}`, 1, false},
		"arguments keep their digits, and absent ones are left out": {
			[]catalog.Part{read("a", `{"id":"$args.id","in":{"list":["$args.deep.0","$args.none",1]},"no":"$args.none","price":"$$5"}`)},
			`{"a":{"id":9007199254740993,"in":{"list":[null,1]},"price":"$5"}}`, 1, false},
		"a value is never read as a reference": {[]catalog.Part{read("a", `{"x":"$args.sly"}`)}, `{"a":{"x":"$args.id"}}`, 1, false},
		"a part waits only for what it uses": {
			[]catalog.Part{read("a", `{"n":[7]}`), read("b", `{}`), read("c", `{"n":"$parts.a.n.0","all":"$parts.a"}`, "a")},
			`{"a":{"n":[7]},"b":{},"c":{"n":7,"all":{"n":[7]}}}`, 2, false},
		"a failed read spares the others": {
			[]catalog.Part{read("bad", `{}`), read("b", `{}`), read("c", `{"n":"$parts.bad.n"}`, "bad")},
			`{"bad":{"error":"down"},"b":{},"c":{"error":"not run, because bad failed"}}`, 1, false},
		"a missing result is not sent as absent": {
			[]catalog.Part{read("a", `{}`), write("b", `{"id":"$parts.a.id"}`, "a")},
			`{"a":{},"b":{"error":"not run: nothing is at $parts.a.id"}}`, 1, true},
		"writes keep their order": {[]catalog.Part{read("a", `{}`), write("b", `{}`), write("c", `{}`), read("d", `{}`)}, `{"a":{},"b":{},"c":{},"d":{}}`, 4, false},
		"no write follows a failure": {
			[]catalog.Part{write("a", `{}`), read("bad", `{}`), write("c", `{}`)},
			`{"a":{},"bad":{"error":"down"},"c":{"error":"not run, because bad failed"}}`, 2, true},
		"an incomplete answer feeds nothing": {
			[]catalog.Part{read("cut", `{"n":1}`), write("b", `{"n":"$parts.cut.n"}`, "cut")},
			`{"cut":{"n":1},"b":{"error":"not run: the answer of cut is incomplete"}}`, 1, true},
		"null and [] are data in a body": {
			[]catalog.Part{read("a", `{"x":null,"y":[]}`), write("b", `{"x":"$parts.a.x","y":"$parts.a.y"}`, "a")},
			`{"a":{"x":null,"y":[]},"b":{"x":null,"y":[]}}`, 2, false},
		"a list is taken whole or not at all": {
			[]catalog.Part{write("a", `{"filter":"$args.rows.id"}`)}, `{"a":{"error":"not run: not every item has $args.rows.id"}}`, 0, true},
		"all parts fail": {[]catalog.Part{read("bad", `{}`)}, `{"bad":{"error":"down"}}`, 1, true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began := time.Now()
				got, err := runParts(t.Context(), c.parts)
				if got != c.want || time.Since(began) != c.seconds*time.Second || (err != nil) != c.fails {
					t.Errorf("got %s after %v with error %v, want %s", got, time.Since(began), err, c.want)
				}
			})
		})
	}
}
