package diff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Documents loads two documents, and compares the tools that a filter leaves of
// each. An overlay or filter that does not fit the older is an error; one that
// does not fit the newer is a breaking change.
func Documents(ctx context.Context, load func(context.Context, catalog.Source) (*catalog.Catalog, error), older, newer catalog.Source, filter catalog.Filter) (Report, error) {
	var after *catalog.Catalog
	var afterErr error
	var broken []Change
	var loading sync.WaitGroup
	newer.OnMisfit = func(m catalog.Misfit) { broken = append(broken, misfit(m)) }
	loading.Go(func() { after, afterErr = load(ctx, newer) })
	before, err := load(ctx, older)
	loading.Wait()
	if err != nil {
		return Report{}, err
	} else if afterErr != nil {
		return Report{}, afterErr
	}
	olds, err := filter.Apply(before)
	if err != nil {
		return Report{}, fmt.Errorf("the old document: %w", err)
	}
	// A built-in's names come from its own overlay, which a plain document of
	// the API lacks: by name, every tool would differ.
	if builtIn := older.Document != nil; builtIn && !bytes.Contains(after.Document(), []byte(`"x-mcp"`)) {
		return newReport(append(broken, Drift(before, olds, after, "")...)), nil
	}
	news, err := filter.Apply(after)
	if err == nil {
		return newReport(compare(version{before, olds}, version{after, news}, broken)), nil
	}
	broken = append(broken, breaking(FilterBroken, "", "the server would not start: "+err.Error()))
	changes := compare(version{before, olds}, version{after, visible(after)}, broken)
	return newReport(slices.DeleteFunc(changes, func(c Change) bool { return c.Kind == Added })), nil
}

func misfit(m catalog.Misfit) Change {
	if m.Compound {
		return breaking(CompoundBroken, m.Tool, "the compound is broken: "+errors.Unwrap(m.Err).Error())
	}
	return breaking(OverlayBroken, m.Tool, m.Err.Error())
}
