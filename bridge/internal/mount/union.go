package mount

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Union gathers mounted catalogs into the one that a server describes.
type Union struct {
	catalog      catalog.Catalog
	taken        map[string]bool
	titles       []string
	instructions []string
	missing      []string
}

// Add refuses a catalog that has a name in common with an earlier one, as the
// mounts a and a_b could.
func (u *Union) Add(name string, cat *catalog.Catalog) error {
	for _, t := range cat.Tools {
		if u.taken[t.Name] {
			return fmt.Errorf("an earlier mount has a tool named %s too", t.Name)
		}
	}
	if u.taken == nil {
		u.taken = map[string]bool{}
	}
	for _, t := range cat.Tools {
		u.taken[t.Name] = true
	}
	u.catalog.Tools = append(u.catalog.Tools, cat.Tools...)
	u.catalog.Prompts = append(u.catalog.Prompts, cat.Prompts...)
	u.catalog.Schemes = append(u.catalog.Schemes, cat.Schemes...)
	u.titles = append(u.titles, name)
	about := cmp.Or(strings.TrimSpace(cat.Instructions), cmp.Or(cat.Title, "an API")+".")
	u.instructions = append(u.instructions, name+"_*: "+about)
	return nil
}

// AddMissing tells the model of a mount that could not be loaded. It is not told
// why, since only the operator can mend that.
func (u *Union) AddMissing(name string) { u.missing = append(u.missing, name) }

// Hide hides, in the catalogs that were added, the tools that a filter leaves out.
func (u *Union) Hide(filter catalog.Filter) error {
	served, err := filter.Apply(&u.catalog)
	if err != nil {
		return err
	}
	for _, t := range u.catalog.Tools {
		t.Hidden = true
	}
	for _, t := range served {
		t.Hidden = false
	}
	return nil
}

// Catalog returns all that was added. It has no server and no document.
func (u *Union) Catalog() *catalog.Catalog {
	joined := u.catalog
	joined.Title = strings.Join(u.titles, ", ")
	joined.Instructions = "Tools for " + joined.Title + "; each name begins with its API's."
	if u.missing != nil {
		joined.Instructions += " Could not be loaded: " + strings.Join(u.missing, ", ") + "."
	}
	joined.Instructions += " " + strings.Join(u.instructions, " ")
	return &joined
}
