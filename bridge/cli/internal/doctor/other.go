package doctor

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/diff"
)

// An Other is a built-in API that was not chosen.
type Other struct {
	Name    string
	Catalog *catalog.Catalog
}

// otherAPI suggests a built-in API that fits the server better than the chosen one.
func (p Patient) otherAPI(ctx context.Context, live liveDocument, lacksRoutes bool) []Finding {
	for _, other := range p.Others {
		fitsBetter := live.Catalog != nil && p.coverage(other.Catalog, live) > max(0.75, p.coverage(p.first(), live)+0.2)
		if fitsBetter || live.Catalog == nil && lacksRoutes && p.answersAs(ctx, other.Catalog) {
			message := fmt.Sprintf("the server at %s looks like %s", p.BaseURL(), other.Name)
			return []Finding{{Level: Broken, Check: "api", Message: message, Advice: "Try --api " + other.Name, isCause: true}}
		}
	}
	return nil
}

// first returns the catalog that any others were joined to.
func (p Patient) first() *catalog.Catalog {
	if p.Catalog().Joined != nil {
		return p.Catalog().Joined[0]
	}
	return p.Catalog()
}

// coverage returns the share of a catalog's operations that the live document has.
func (p Patient) coverage(cat *catalog.Catalog, live liveDocument) float64 {
	operations := slices.DeleteFunc(slices.Clone(cat.Tools), func(t *catalog.Tool) bool { return t.Method == "" })
	return float64(diff.Shared(cat, live.Catalog, p.BaseURL())) / float64(max(1, len(operations)))
}

// answersAs tries a harmless read that only the other API has.
func (p Patient) answersAs(ctx context.Context, other *catalog.Catalog) bool {
	served, _ := catalog.Filter{}.Apply(other)
	for _, t := range reads(served) {
		if slices.ContainsFunc(p.first().Tools, func(own *catalog.Tool) bool { return own.Route() == t.Route() }) {
			continue
		}
		response, err := p.get(ctx, strings.TrimSuffix(p.BaseURL(), "/")+p.missingBasePath()+t.Path)
		if err != nil {
			return false
		}
		_ = response.Body.Close()
		return response.StatusCode == http.StatusOK && catalog.FormatOf(response.Header.Get("Content-Type")) == catalog.JSON
	}
	return false
}
