package script

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/compound/script/internal/sandbox"
	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// An outline is about this long, and this deep at most.
const (
	outlineSize  = 700
	outlineDepth = 4
)

// mistake words what a script has thrown.
func (r *run) mistake(thrown sandbox.Message) error {
	if isOutOfMemory(thrown) {
		return fmt.Errorf("the script was stopped at its limit of %d MB of memory; keep less of each answer", sandbox.MaxMemory>>20)
	}
	where := "the script failed"
	if lines := strings.Count(r.script.Source, "\n") + 1; thrown.Number > 0 {
		where += fmt.Sprintf(" at line %d", min(thrown.Number, lines))
	}
	if thrown.Name != "" && thrown.Name != "Error" {
		where += ": " + thrown.Name
	}
	return call.Advise(errors.New(where+": "+thrown.Text), r.adviceFor(thrown))
}

// isOutOfMemory tells the engine's own error from an API's that has the same words.
// With no memory left to make an error, the engine throws null.
func isOutOfMemory(thrown sandbox.Message) bool {
	if thrown.Name == "" {
		return thrown.Text == "null"
	}
	return thrown.Name == "InternalError" && strings.HasSuffix(thrown.Text, "out of memory")
}

func (r *run) adviceFor(thrown sandbox.Message) string {
	switch {
	case thrown.Name == "SyntaxError":
		return "A script is the body of an async function in plain JavaScript, with no types or imports."
	case thrown.Name == "ReferenceError" && strings.HasSuffix(thrown.Text, "is not initialized"):
		return "A variable is used before its line, or hides call or items: rename it."
	case thrown.Name == "ReferenceError":
		return "Beside JavaScript's own, there are only call, items, toBase64, fromBase64 and console.log."
	case thrown.Name != "TypeError" || r.report.last == nil:
		return ""
	case r.report.last.Form != call.JSON:
		return "The last answer, of " + r.report.lastTool + ", is a string."
	}
	return "The last answer, of " + r.report.lastTool + ", is " + outline(tree.Raw(r.report.last.Body)) + "."
}

// outline shows a value's keys, as deep as fits. Models guess at those.
func outline(value *tree.Node) string {
	if value.Kind() < tree.Array {
		return clip.Text(value.String(), outlineSize)
	}
	best := sketch(value, 1)
	for depth := 2; depth <= outlineDepth; depth++ {
		if deeper := sketch(value, depth); len(deeper) <= outlineSize {
			best = deeper
		}
	}
	return clip.Text(best, outlineSize)
}

// sketch writes an array as its first item, and nothing for a plain value but null.
func sketch(value *tree.Node, depth int) string {
	switch {
	case value.Kind() == tree.Null:
		return ":null"
	case value.Kind() < tree.Array:
		return ""
	case value.Kind() == tree.Array && len(value.Items()) == 0:
		return "[]"
	case value.Kind() == tree.Array:
		return "[" + cmp.Or(sketchItem(value.Items()[0].Value, depth), "…") + "]"
	case depth == 0:
		return "{…}"
	}
	var keys []string
	for _, member := range value.Members()[:min(len(value.Members()), outlineSize)] {
		keys = append(keys, member.Key+sketch(member.Value, depth-1))
	}
	return "{" + strings.Join(keys, ",") + "}"
}

// sketchItem does not follow arrays of arrays, which could nest without end.
func sketchItem(item *tree.Node, depth int) string {
	if item.Kind() != tree.Object {
		return ""
	}
	return sketch(item, depth)
}
