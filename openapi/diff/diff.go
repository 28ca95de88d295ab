// Package diff says what a change to an API does to its tools:
//
//	for _, change := range diff.Tools(before, after) {
//		fmt.Println(change.Breaking, change)
//	}
//
// Tools compares two catalogs as a model sees them, by name. Drift holds
// served tools against a plain description of the API, by method and path.
// Documents loads two sources and picks between the two.
package diff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Change is one difference.
type Change struct {
	// Breaking says that a call that worked may now fail, or that an answer
	// may lack what it held.
	Breaking bool   `json:"breaking"`
	Kind     Kind   `json:"kind"`
	Tool     string `json:"tool,omitempty"`
	// Field is a dotted path into the arguments or the response; [] stands for
	// an array's items and * for a map's values.
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
}

// A Kind is a stable name for a family of changes.
type Kind string

// The breaking kinds.
const (
	Removed         Kind = "removed"
	Renamed         Kind = "renamed"
	NowWrites       Kind = "now-writes"
	Required        Kind = "argument-required"
	ArgumentRemoved Kind = "argument-removed"
	Narrowed        Kind = "argument-narrowed"
	ResponseRemoved Kind = "response-field-removed"
	ResponseRetyped Kind = "response-type-changed"
	CompoundBroken  Kind = "compound-broken"
	OverlayBroken   Kind = "overlay-broken"
	FilterBroken    Kind = "filter-broken"
)

// CredentialChanged is breaking if a credential that was enough no longer is.
const CredentialChanged Kind = "credential-changed"

// The harmless kinds.
const (
	Added          Kind = "added"
	Moved          Kind = "moved"
	ArgumentAdded  Kind = "argument-added"
	DefaultChanged Kind = "default-changed"
	Deprecated     Kind = "deprecated"
	Reclassified   Kind = "reclassified"
)

// String is one line, in which a document's text cannot drive a terminal.
func (c Change) String() string {
	line := c.Message
	if c.Tool != "" {
		line = c.Tool + ": " + line
	}
	return strings.Join(strings.FieldsFunc(line, unicode.IsControl), " ")
}

func harmless(kind Kind, tool, message string) Change {
	return Change{Kind: kind, Tool: tool, Message: message}
}

func breaking(kind Kind, tool, message string) Change {
	return Change{Breaking: true, Kind: kind, Tool: tool, Message: message}
}

func breakingFirst(changes []Change) []Change {
	rank := map[bool]int{false: 1}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(rank[a.Breaking], rank[b.Breaking]) })
	return changes
}

// route identifies an operation whatever its path's variables are called.
func route(t *catalog.Tool, prefix string) string {
	if t.Parts != nil {
		return ""
	}
	return t.Method + " " + catalog.Below(prefix, catalog.Expand(t.Path, func(string) string { return "{}" }))
}

func describe(t *catalog.Tool) string {
	if t.Parts != nil {
		return "a compound"
	}
	return t.Route()
}
