package paging

import (
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Kind says what a parameter does for paging.
type Kind string

// The kinds. A Cursor is given by the answer, and a LastKey is the key of the last
// item that was read. A loose parameter moves only where an answer says so.
const (
	PageNumber Kind = "page number"
	Offset     Kind = "offset"
	Cursor     Kind = "cursor"
	LastKey    Kind = "last key"
	size       Kind = "size"
	loose      Kind = "loose"
)

// A Parameter is an argument, or a field of one, that takes part in paging.
type Parameter struct {
	Kind Kind
	// Path leads to the value within the tool's arguments.
	Path tree.Path
	// Wire is the API's name for it, such as page[size].
	Wire   string
	In     catalog.Place
	Schema *jsonschema.Schema

	// name is the folded name by which it is recognised.
	name string
}

// Counts reports a page number or an offset.
func (p *Parameter) Counts() bool { return p.Kind == PageNumber || p.Kind == Offset }

// keyword returns a keyword of the parameter's schema, or nil.
func (p *Parameter) keyword(name string) *tree.Node {
	for _, form := range p.Schema.Forms() {
		value := form.Source.Get(name)
		if value != nil {
			return value
		}
	}
	return nil
}

func (p *Parameter) description() string { return p.keyword("description").Str() }

func (p *Parameter) takes(kind string) bool {
	for _, form := range p.Schema.Forms() {
		if form.Takes(kind) {
			return true
		}
	}
	return false
}

func (p *Parameter) isNumeric() bool { return p.takes("integer") || p.takes("number") }

// mayCount is true of text too, since many documents give every parameter that type.
func (p *Parameter) mayCount() bool {
	isOther := p.takes("boolean") || p.takes("array") || p.takes("object") || p.keyword("enum") != nil
	return p.isNumeric() || !isOther
}

// isTime reports a date or a duration, which filters a list but does not page it.
func (p *Parameter) isTime() bool {
	if strings.Contains(p.keyword("format").Str(), "date") {
		return true
	}
	return timeWords.hasWordOf(p.description()) && !p.speaksOfPaging()
}

func (p *Parameter) speaksOfPaging() bool {
	text := strings.ToLower(p.description())
	return pagingWords.hasWordOf(text) || containsAny(text, "next set", "previous call", "previous re", "first result", "first item", "first record")
}

// valueIn returns the parameter's value, or nil if it is absent or empty.
func (p *Parameter) valueIn(arguments *tree.Node) *tree.Node {
	if p == nil {
		return nil
	}
	value := arguments.At(p.Path)
	if value.Plain() == "" {
		return nil
	}
	return value
}

// Typed returns a value in the type that the parameter takes, digit for digit.
func (p *Parameter) Typed(value *tree.Node) *tree.Node {
	wantsNumber := p.isNumeric() || !p.takes("string") && (p.Counts() || p.Kind == size)
	switch {
	case value.Kind() == tree.String && wantsNumber && tree.IsNumber(value.Str()):
		return tree.Raw(value.Str())
	case value.Kind() == tree.Number && p.takes("string") && !p.isNumeric():
		return tree.Text(value.Str())
	case value.Kind() >= tree.Array && p.takes("string"):
		return tree.Text(value.String())
	}
	return value
}

var withoutMarks = strings.NewReplacer("-", " ", "`", "", ":", "", "'", "")

// First returns the number of the first page or the offset of the first item, and
// whether the document tells it.
func (p *Parameter) First() (int, bool) {
	first, declared := wholeNumber(p.keyword("default"))
	if declared && first <= 1 {
		return first, true
	}
	text := withoutMarks.Replace(strings.ToLower(p.description())) + " "
	for number, spellings := range [][]string{{"0", "zero"}, {"1", "one"}} {
		for _, n := range spellings {
			if containsAny(text, n+" based", n+" indexed", "starts at "+n, "starting at "+n, "starts from "+n, "starting from "+n, "starting with "+n, "first page is "+n) {
				return number, true
			}
		}
	}
	// A minimum of 0 is often written for pages that count from 1, and one of 1 for
	// a number of items to skip.
	minimum, _ := wholeNumber(p.keyword("minimum"))
	if minimum == 1 && (p.Kind != Offset || containsAny(p.name, "start", "index", "from")) {
		return 1, true
	}
	return 0, false
}

// wholeNumber reads a number that is not negative, quoted or not.
func wholeNumber(value *tree.Node) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSuffix(value.Str(), ".0"))
	if err != nil || n < 0 {
		return 0, false
	}
	return n, true
}

func numberNode(n int) *tree.Node { return tree.Raw(strconv.Itoa(n)) }
