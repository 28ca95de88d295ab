package doctor

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/diff"
)

type liveDocument struct {
	*catalog.Catalog
	location string
	failures []string
}

// fetchLive looks below the base URL, then at its origin.
func (p Patient) fetchLive(ctx context.Context) (live liveDocument) {
	base, err := url.Parse(p.BaseURL())
	if err != nil || p.Load == nil {
		return live
	}
	for _, prefix := range slices.Compact([]string{strings.TrimRight(p.BaseURL(), "/"), base.Scheme + "://" + base.Host}) {
		location := prefix + "/openapi.json"
		cat, err := p.Load(ctx, catalog.Source{Location: location, Fetch: p.get})
		if err == nil {
			return liveDocument{Catalog: cat, location: location}
		}
		live.failures = append(live.failures, err.Error())
	}
	return live
}

const update = "Update the document, and regenerate if the tools are built in"

// drift is told if a read has worked, which shows that not every route is gone.
func (p Patient) drift(live liveDocument, worked bool) []Finding {
	if live.Catalog == nil {
		why := strings.Join(live.failures, "; ")
		if p.Load == nil {
			why = "this binary reads no documents"
		}
		return []Finding{{Info, "drift", "not checked: " + why, "If the API's document is elsewhere, compare it with logos-mcp diff."}}
	}
	if worked && !diff.Related(p.Catalog(), live.Catalog, p.BaseURL()) {
		return []Finding{{Warning, "drift", "not checked: " + live.location + " has none of the routes", "It may describe another API; compare the right one with logos-mcp diff."}}
	}
	var findings []Finding
	fits := true
	for _, change := range diff.Drift(p.Catalog(), p.Tools(), live.Catalog, p.BaseURL()) {
		if !p.supplies(change) {
			findings, fits = append(findings, weigh(change)), fits && !change.Breaking
		}
	}
	if fits {
		findings = append(findings, Finding{Level: OK, Check: "drift", Message: "the served tools fit " + live.location})
	}
	rank := func(f Finding) int { return slices.Index([]Level{OK, Broken, Warning, Info}, f.Level) }
	slices.SortStableFunc(findings, func(a, b Finding) int { return rank(a) - rank(b) })
	return findings
}

// supplies reports a required header that the bridge sends with every request.
func (p Patient) supplies(change diff.Change) bool {
	for name := range p.Credentials.Headers {
		if change.Kind == diff.Required && strings.EqualFold(change.Field, "header."+name) {
			return true
		}
	}
	return false
}

// weigh counts as broken what fails a plain call. A narrower value or a lost
// field fails only some, or none.
func weigh(change diff.Change) Finding {
	f := Finding{Warning, "drift", change.String(), update + "."}
	switch change.Kind {
	case diff.Removed:
		f.Level, f.Advice = Broken, fmt.Sprintf("%s; or hide the tool with --exclude %s.", update, change.Tool)
	case diff.Required:
		f.Level, f.Advice = Broken, update+"; or give the argument an x-mcp default in an overlay."
	case diff.Added:
		f.Level, f.Advice = Info, "To serve it, add it to the document."
	}
	return f
}
