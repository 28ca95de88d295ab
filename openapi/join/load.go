package join

import (
	"context"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Compiler makes the catalog of one document, as openapi.Load does.
type Compiler func(context.Context, catalog.Source) (*catalog.Catalog, error)

// Load compiles documents in order and joins them. They may share overlays: an
// action or a compound must fit one of them, and a compound may use the tools of all.
func Load(ctx context.Context, compile Compiler, baseURL string, sources ...catalog.Source) (*catalog.Catalog, error) {
	if len(sources) == 1 {
		return compile(ctx, sources[0])
	}
	var catalogs []*catalog.Catalog
	var misfits []catalog.Misfit
	for _, source := range sources {
		source.OnMisfit = func(m catalog.Misfit) { misfits = append(misfits, m) }
		if catalogs != nil {
			source.Earlier = Catalogs(baseURL, catalogs...)
		}
		cat, err := compile(ctx, source)
		if err != nil {
			return nil, err
		}
		catalogs = append(catalogs, cat)
	}
	// The last document has seen the most tools, so its complaint is the most exact.
	for _, misfit := range slices.Backward(misfits) {
		if !fitsAnother(misfit, misfits, sources, catalogs) {
			return nil, misfit.Err
		}
	}
	return Catalogs(baseURL, catalogs...), nil
}

func fitsAnother(misfit catalog.Misfit, all []catalog.Misfit, sources []catalog.Source, catalogs []*catalog.Catalog) bool {
	if misfit.Compound {
		return slices.ContainsFunc(catalogs, func(cat *catalog.Catalog) bool {
			t := cat.Tool(misfit.Tool)
			return t != nil && t.Method == ""
		})
	}
	if misfit.Overlay == "" {
		return false
	}
	tried, missed := 0, 0
	for _, source := range sources {
		if slices.Contains(source.Overlays, misfit.Overlay) {
			tried++
		}
	}
	for _, other := range all {
		if other.Overlay == misfit.Overlay && other.Action == misfit.Action {
			missed++
		}
	}
	return missed < tried
}
