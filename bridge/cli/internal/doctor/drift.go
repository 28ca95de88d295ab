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
func (p Patient) drift(live liveDocument, worked, answersFit bool) []Finding {
	if live.Catalog == nil {
		why := strings.Join(live.failures, "; ")
		if p.Load == nil {
			why = "this binary reads no documents"
		}
		return []Finding{{Level: Info, Check: "drift", Message: "not checked: " + why, Advice: "If the API's document is elsewhere, compare it with logos-mcp diff."}}
	}
	if worked && !diff.Related(p.Catalog(), live.Catalog, p.BaseURL()) {
		return []Finding{{Level: Warning, Check: "drift", Message: "not checked: " + live.location + " has none of the routes", Advice: "It may describe another API; compare the right one with logos-mcp diff."}}
	}
	var findings []Finding
	fits := true
	served := p.Tools()
	for rank, member := range p.Catalog().Joined {
		if rank > 0 && !diff.Related(member, live.Catalog, p.BaseURL()) {
			served = slices.DeleteFunc(slices.Clone(served), func(t *catalog.Tool) bool { return t.Rank == rank })
			message := fmt.Sprintf("not checked: %s has none of the routes of document %d", live.location, rank+1)
			findings = append(findings, Finding{Level: Info, Check: "drift", Message: message, Advice: "Compare that document with logos-mcp diff."})
		}
	}
	for _, change := range diff.Drift(p.Catalog(), served, live.Catalog, p.BaseURL()) {
		if !p.supplies(change) {
			findings = append(findings, p.weigh(change, live))
			fits = fits && !change.Breaking
		}
	}
	if fits && answersFit {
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
func (p Patient) weigh(change diff.Change, live liveDocument) Finding {
	f := Finding{Level: Warning, Check: "drift", Message: change.String(), Advice: update + ".", topic: "further differences", subject: change.String()}
	switch change.Kind {
	case diff.Removed:
		f.Level = Broken
		f.Advice = fmt.Sprintf("%s; or hide the tool with --exclude %s.", update, change.Tool)
		f.groupAdvice = update + "; or hide the tools with --exclude."
		f.topic, f.subject = "tools have lost their routes", change.Tool
	case diff.Required:
		f.Level = Broken
		f.Advice = update + "; or give the argument an x-mcp default in an overlay."
		f.topic, f.subject = "arguments are now required", change.Tool+" "+change.Field
	case diff.Added:
		f.Level = Info
		f.Advice = p.adviceOnAdded(live)
		f.topic, f.subject = "routes are not served", strings.TrimSuffix(change.Message, " is not served")
	}
	return f
}

func (p Patient) adviceOnAdded(live liveDocument) string {
	if !p.CanJoin {
		return "To serve more, add to the document."
	}
	if p.BuiltIn != "" {
		return "To serve every route, use --api " + p.BuiltIn + " --spec " + live.location
	}
	return "To serve every route, add --spec " + live.location
}
