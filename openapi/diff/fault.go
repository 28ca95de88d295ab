package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// A fault is a breaking difference between two schemas, somewhere below them.
type fault struct {
	*cause
	path string
}

// A cause stands once for each difference, however many paths lead to it.
type cause struct {
	kind Kind
	text string
}

func newFault(kind Kind, format string, a ...any) []fault {
	return []fault{{cause: &cause{kind, fmt.Sprintf(format, a...)}}}
}

func under(step string, faults []fault) []fault {
	faults = slices.Clone(faults)
	for i, f := range faults {
		if f.path != "" && !strings.HasPrefix(f.path, "[]") {
			f.path = "." + f.path
		}
		faults[i].path = step + f.path
	}
	return faults
}

// A comparison remembers its work on two schemas.
type comparison struct {
	faults map[[2]*jsonschema.Schema][]fault
	// unions holds the forms of each union.
	unions map[*jsonschema.Schema][]*jsonschema.Schema
}

func newComparison() *comparison {
	return &comparison{faults: map[[2]*jsonschema.Schema][]fault{}, unions: map[*jsonschema.Schema][]*jsonschema.Schema{}}
}

// once compares each pair of schemas once. A pair that is met inside itself
// counts as unchanged there, which ends recursion.
func (c *comparison) once(a, b *jsonschema.Schema, compare func() []fault) []fault {
	pair := [2]*jsonschema.Schema{a.Resolve(), b.Resolve()}
	faults, known := c.faults[pair]
	if known {
		return faults
	}
	c.faults[pair] = nil
	// Shared schemas would otherwise multiply the paths to one cause.
	seen := map[*cause]bool{}
	for _, f := range compare() {
		if !seen[f.cause] {
			seen[f.cause] = true
			faults = append(faults, f)
		}
	}
	c.faults[pair] = faults
	return faults
}

func report(tool, subject string, faults []fault) []Change {
	var changes []Change
	seen := map[Change]bool{}
	for _, f := range faults {
		change := Change{true, f.kind, tool, f.path, subject + " " + f.path + " " + f.text}
		if f.path == "" { // arguments differ only by name
			change.Message = "the response " + f.text
		}
		if !seen[change] {
			seen[change], changes = true, append(changes, change)
		}
	}
	return changes
}
