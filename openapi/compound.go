package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func (c *compiler) addCompounds(cat *catalog.Catalog, compounds ordered[compoundExtension]) error {
	for _, x := range compounds {
		tool, err := c.compound(x.name, x.value)
		if err == nil {
			cat.Tools = append(cat.Tools, tool)
		} else if err := c.source.Report(catalog.Misfit{Tool: x.name, Compound: true, Err: fmt.Errorf("x-mcp.compounds.%s: %w", x.name, err)}); err != nil {
			return err
		}
	}
	return nil
}

func (c *compiler) compound(name string, x compoundExtension) (*catalog.Tool, error) {
	if err := x.check(); err != nil {
		return nil, err
	}
	c.requests.Limit()
	source := tree.Raw(cmp.Or(string(x.Input), "{}"))
	declared := c.requests.Convert(source)
	if len(source.Members()) > 0 && declared.Properties == nil && source.Get("type").Str() != "object" || source.Kind() != tree.Object {
		return nil, errors.New("input must be the schema of an object, with its arguments under properties")
	}
	input := &schema.Schema{Types: []string{"object"}, Properties: append([]schema.Property{}, declared.Fields()...)}
	detail := &catalog.Detail{Description: x.Description}
	for _, p := range input.Properties {
		if cleanName(p.Name) != p.Name {
			return nil, fmt.Errorf("clients refuse the argument name %q", p.Name)
		}
		detail.Args = append(detail.Args, catalog.Arg{Name: p.Name, Required: p.Required})
	}
	var broken []error
	if detail.Input, broken = schema.Listed(input); broken != nil {
		return nil, fmt.Errorf("input: %w", broken[0])
	}
	tool := &catalog.Tool{
		Name: name, Script: x.Script, Summary: schema.FirstSentence(x.Description), Text: x.Description,
		ReadOnly: true, Idempotent: true, Hidden: x.Hide, Pinned: true,
		Detail: catalog.Ready(detail), Shapes: catalog.Ready(&catalog.Shapes{Input: schema.Deep(input)}),
	}
	for _, p := range x.Parts {
		target := c.partTool(p.value.Tool)
		if target == nil {
			return nil, fmt.Errorf("part %s: there is no operation named %q", p.name, p.value.Tool)
		}
		part, err := newPart(p, target, tool)
		if err != nil {
			return nil, fmt.Errorf("part %s: %w", p.name, err)
		}
		addPart(tool, part, target)
	}
	for _, name := range x.Tools {
		target := c.partTool(name)
		if target == nil {
			return nil, fmt.Errorf("tools: there is no operation named %q", name)
		}
		addPart(tool, catalog.Part{Key: name, Tool: target.Name, Write: !target.ReadOnly}, target)
	}
	// What a script does twice may differ, whatever its tools do.
	tool.Idempotent = tool.Idempotent && (tool.Script == "" || tool.ReadOnly)
	return tool, nil
}

// partTool finds an operation of this document, or else of one that it is joined to.
func (c *compiler) partTool(name string) *catalog.Tool {
	if c.tools[name] != nil || c.source.Earlier == nil {
		return c.tools[name]
	}
	earlier := c.source.Earlier.Find(name)
	if earlier == nil || earlier.Method == "" {
		return nil
	}
	return earlier
}

func (x compoundExtension) check() error {
	hasScript := strings.TrimSpace(x.Script) != ""
	switch {
	case hasScript && len(x.Parts) > 0:
		return errors.New("it takes parts or a script, not both")
	case hasScript != (len(x.Tools) > 0):
		return errors.New("script and tools go together: tools lists all that the script calls")
	case !hasScript && len(x.Parts) == 0:
		return errors.New("it has no parts")
	}
	return nil
}

func addPart(compound *catalog.Tool, part catalog.Part, target *catalog.Tool) {
	compound.Parts = append(compound.Parts, part)
	compound.ReadOnly = compound.ReadOnly && target.ReadOnly
	compound.Destructive = compound.Destructive || target.Destructive
	compound.Idempotent = compound.Idempotent && target.Idempotent
}

// newPart lets a part use only the parts before it, which rules out cycles.
func newPart(x named[partExtension], target, compound *catalog.Tool) (catalog.Part, error) {
	arguments := tree.Raw(cmp.Or(string(x.value.Arguments), "{}"))
	part := catalog.Part{Key: x.name, Tool: target.Name, Arguments: arguments.JSON(), Fields: x.value.Fields, Write: !target.ReadOnly}
	if err := tree.CheckSelectors(part.Fields); err != nil {
		return part, fmt.Errorf("fields: %w", err)
	}
	if arguments.Kind() != tree.Object {
		return part, errors.New("arguments must be a map")
	}
	var names []string
	for _, m := range arguments.Members() {
		names = append(names, m.Key)
	}
	for _, reference := range references(arguments) {
		path, err := tree.ParsePath(reference)
		if err != nil {
			return part, err
		}
		if namesArgument(path, compound) {
			continue
		}
		keys := partsNamed(path, compound)
		if keys == nil {
			return part, fmt.Errorf("%q names neither an argument ($args.NAME) nor an earlier part ($parts.KEY); write $$ for a literal $", reference)
		}
		part.After = append(part.After, keys...)
	}
	return part, hasArguments(target, names)
}

func namesArgument(path tree.Path, compound *catalog.Tool) bool {
	return slices.ContainsFunc(compound.Detail().Args, func(a catalog.Arg) bool { return leadsInto(path, "$args", a.Name) })
}

// partsNamed gives more than one key only where keys hold dots.
func partsNamed(path tree.Path, compound *catalog.Tool) []string {
	var keys []string
	for _, part := range compound.Parts {
		if leadsInto(path, "$parts", part.Key) {
			keys = append(keys, part.Key)
		}
	}
	return keys
}

func leadsInto(path tree.Path, source, key string) bool {
	if len(path) < 2 || path[0].Key != source || path[1].IsWildcard() {
		return false
	}
	_, leads := path[1:].After(tree.Key(key))
	return leads
}

func references(n *tree.Node) []string {
	if text := n.Str(); strings.HasPrefix(text, "$") && !strings.HasPrefix(text, "$$") {
		return []string{text}
	}
	var found []string
	for _, m := range slices.Concat(n.Members(), n.Items()) {
		found = append(found, references(m.Value)...)
	}
	return found
}
