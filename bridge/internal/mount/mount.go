// Package mount turns the catalogs of several APIs into catalogs that can stand
// side by side in one server.
package mount

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Clients refuse a longer tool name. The names that are derived from a document
// leave room for a mount's.
const (
	maxToolName  = 64
	maxMountName = 15
)

// CheckName refuses a name that could not begin a tool's name, or a URI.
func CheckName(name string) error {
	isValid, _ := regexp.MatchString(`^[A-Za-z][A-Za-z0-9_-]*$`, name)
	if !isValid || len(name) > maxMountName {
		return fmt.Errorf("a mount's name is a letter and then letters, digits, - or _, up to %d in all", maxMountName)
	}
	return nil
}

// Catalog returns a copy of a catalog with the mount's name before every name in it.
// The tools that its filter leaves out are hidden.
func Catalog(name string, cat *catalog.Catalog, filter catalog.Filter) (*catalog.Catalog, error) {
	// A mount that has only writes may be left with nothing, which is no mistake.
	readOnly := filter.ReadOnly
	filter.ReadOnly = false
	served, err := filter.Apply(cat)
	if err != nil {
		return nil, err
	}
	isServed := map[*catalog.Tool]bool{}
	for _, t := range served {
		isServed[t] = t.ReadOnly || !readOnly
	}
	p := prefix(name)
	mounted := *cat
	mounted.Tools, mounted.Prompts = nil, nil
	for _, t := range cat.Tools {
		renamed := p.tool(t)
		renamed.Hidden = !isServed[t]
		if !renamed.Hidden && len(renamed.Name) > maxToolName {
			return nil, fmt.Errorf("the name %s is longer than the %d characters that clients take", renamed.Name, maxToolName)
		}
		mounted.Tools = append(mounted.Tools, renamed)
	}
	for _, prompt := range cat.Prompts {
		prompt.Name = p.name(prompt.Name)
		mounted.Prompts = append(mounted.Prompts, prompt)
	}
	return &mounted, nil
}

// A prefix is a mount's name.
type prefix string

func (p prefix) name(name string) string {
	if name == "" {
		return ""
	}
	return string(p) + "_" + name
}

func (p prefix) tool(t *catalog.Tool) *catalog.Tool {
	renamed := *t
	renamed.Name = p.name(t.Name)
	renamed.Mount = string(p)
	renamed.AliasOf = p.name(t.AliasOf)
	renamed.Parts = slices.Clone(t.Parts)
	for i, part := range t.Parts {
		renamed.Parts[i].Tool = p.name(part.Tool)
	}
	if t.Resource != nil {
		resource := *t.Resource
		resource.URI = strings.ToLower(strings.ReplaceAll(string(p), "_", "-")) + "+" + resource.URI
		renamed.Resource = &resource
	}
	renamed.Detail = sync.OnceValue(func() *catalog.Detail {
		detail := *t.Detail()
		if detail.Poll != nil {
			poll := *detail.Poll
			poll.Tool, poll.Cancel = p.name(poll.Tool), p.name(poll.Cancel)
			detail.Poll = &poll
		}
		return &detail
	})
	return &renamed
}
