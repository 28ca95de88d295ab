package paging

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Plan is what a tool's arguments say about paging, before any answer is seen.
// It is safe for concurrent use.
type Plan struct {
	tool     *catalog.Tool
	settings catalog.Paging
	// parameters has those in the body first, since a document that offers one in
	// both places means the body.
	parameters []*Parameter
	outline    func() *tree.Node
}

// NewPlan reads a tool's arguments and its x-mcp.paging.
func NewPlan(tool *catalog.Tool) *Plan {
	p := &Plan{tool: tool, settings: *cmp.Or(tool.Detail().Paging, &catalog.Paging{})}
	p.outline = sync.OnceValue(p.readOutline)
	if p.settings.Off || tool.Parts != nil {
		return p
	}
	all := candidates(tool.Detail())
	hasSize := slices.ContainsFunc(all, func(c *Parameter) bool { return sizeNames[c.name] })
	for _, candidate := range all {
		candidate.Kind = p.overrule(candidate, classify(candidate, hasSize))
		if candidate.Kind != "" {
			p.parameters = append(p.parameters, candidate)
		}
	}
	return p
}

// MayPage is false for a tool whose arguments and settings have no sign of paging.
func (p *Plan) MayPage() bool {
	if p.settings.Off {
		return false
	}
	return p.settings != catalog.Paging{} || slices.ContainsFunc(p.parameters, func(c *Parameter) bool { return c.Kind != loose })
}

// find returns the first parameter of a kind, or nil.
func (p *Plan) find(kind Kind) *Parameter {
	for _, parameter := range p.parameters {
		if parameter.Kind == kind {
			return parameter
		}
	}
	return nil
}

// candidates lists the arguments, and the fields of those that may hold paging
// parameters.
func candidates(detail *catalog.Detail) []*Parameter {
	input := jsonschema.Parse(detail.Input)
	var inBody, others []*Parameter
	for _, arg := range detail.Args {
		c := &Parameter{Path: tree.Path{tree.Key(arg.Name)}, Wire: arg.Wire, In: arg.In, name: plainName(arg.Wire), Schema: input.Properties[arg.Name]}
		if arg.In == catalog.Header {
			c.name = foldHeader(arg.Wire)
		}
		if arg.In.IsParameter() {
			others = append(others, withFields(c, arg.Style)...)
		} else {
			inBody = append(inBody, withFields(c, arg.Style)...)
		}
	}
	return append(inBody, others...)
}

func withFields(holder *Parameter, style string) []*Parameter {
	isHolder := holder.In == catalog.WholeBody || holderNames[holder.name]
	if !isHolder || holder.takes("array") || holder.Schema.Fields() == nil {
		return []*Parameter{holder}
	}
	var all []*Parameter
	for _, field := range holder.Schema.Fields() {
		c := &Parameter{Path: appendKey(holder.Path, field.Name), Wire: field.Name, In: holder.In, name: fold(field.Name), Schema: field.Schema}
		if style == "deepObject" {
			c.Wire = holder.Wire + "[" + field.Name + "]"
		}
		if c.name == "number" && holder.In != catalog.WholeBody {
			c.name = "pagenumber"
		}
		if holder.In == catalog.WholeBody {
			c.In = catalog.BodyField
			all = append(all, withFields(c, "")...)
		} else {
			all = append(all, c)
		}
	}
	return all
}

func appendKey(path tree.Path, key string) tree.Path { return append(slices.Clip(path), tree.Key(key)) }

// overrule applies x-mcp.paging. Where that names the argument that moves, no
// other does.
func (p *Plan) overrule(c *Parameter, kind Kind) Kind {
	s := p.settings
	names := func(setting string) bool { return setting != "" && Spell(c.Path) == Spell(pathOf(setting)) }
	switch {
	case names(s.Page):
		return PageNumber
	case names(s.Offset):
		return Offset
	case names(s.Cursor) && s.Last != "":
		return LastKey
	case names(s.Cursor):
		return Cursor
	case names(s.Size):
		return size
	case kind == size && s.Size != "", kind != size && s.Page+s.Offset+s.Cursor != "":
		return ""
	}
	return kind
}

// Arguments lists the names that x-mcp.paging may give for a tool's arguments.
func Arguments(detail *catalog.Detail) []string {
	var names []string
	for _, c := range candidates(detail) {
		names = append(names, Spell(c.Path))
	}
	return names
}

// Spell joins the keys of an argument's path with dots, as its name may have them too.
func Spell(path tree.Path) string {
	keys := make([]string, len(path))
	for i, step := range path {
		keys[i] = step.Key
	}
	return strings.Join(keys, ".")
}

// first is Parameter.First, unless x-mcp.paging says otherwise.
func (p *Plan) first(counter *Parameter) (int, bool) {
	if p.settings.First != "" {
		return wholeNumber(tree.Raw(string(p.settings.First)))
	}
	return counter.First()
}

// pathOf reads one of x-mcp's paths. Reporting a slip in one is the loader's job.
func pathOf(text string) tree.Path {
	path, _ := tree.ParsePath(text)
	return path
}
