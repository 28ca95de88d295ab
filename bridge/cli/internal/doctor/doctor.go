// Package doctor checks a bridge against its API, with harmless reads alone.
package doctor

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/diff"
)

// A Finding is the outcome of a check.
type Finding struct {
	Level Level `json:"level"`
	// Check is settings, document, api, credential, drift or answers.
	Check   string `json:"check"`
	Message string `json:"message"`
	Advice  string `json:"advice,omitempty"`

	// Findings with one topic are shown as a count, the topic and their subjects, with
	// groupAdvice if that is set.
	topic, subject, groupAdvice string
	// brief is a shorter Message for the screen.
	brief string
	// isCause marks a finding whose advice may mend the others too.
	isCause bool
}

// A Level says how much a finding matters.
type Level string

// The levels. Only Broken fails the command.
const (
	OK      Level = "ok"
	Info    Level = "info"
	Warning Level = "warning"
	Broken  Level = "broken"
)

// String is one or two lines, in which outside text cannot drive a terminal.
func (f Finding) String() string {
	text := fmt.Sprintf("%-8s %-11s %s", f.Level, f.Check, strings.Join(strings.FieldsFunc(f.Message, unicode.IsControl), " "))
	if f.Advice != "" {
		text += fmt.Sprintf("\n%21s%s", "", f.Advice)
	}
	return text
}

// A Patient is a bridge with what it was built from.
type Patient struct {
	*bridge.Bridge
	Credentials bridge.Credentials
	// Load compiles the live document; nil if this binary cannot.
	Load func(context.Context, catalog.Source) (*catalog.Catalog, error)
	// BuiltIn names the API if it is built in, and Others then holds the rest of those.
	BuiltIn string
	Others  []Other
	// CanJoin says that this binary takes --spec.
	CanJoin bool
	Filter  catalog.Filter
}

// Examine runs every check. The context's deadline bounds them all.
func (p Patient) Examine(ctx context.Context) []Finding {
	findings := []Finding{{Level: OK, Check: "document", Message: fmt.Sprintf("%d tools are served", len(p.Tools()))}}
	if len(p.Tools()) == 0 {
		findings[0] = Finding{Level: Broken, Check: "document", Message: "there are no operations to serve", Advice: "Check that --spec names the whole document."}
	}
	for _, warning := range p.Catalog().Warnings {
		findings = append(findings, Finding{Level: Warning, Check: "document", Message: warning, Advice: "Correct the document, or patch it with --overlay.",
			topic: "flaws", subject: warning})
	}
	for _, warning := range p.Filter.Warnings(p.Catalog()) {
		findings = append(findings, Finding{Level: Warning, Check: "settings", Message: warning, Advice: "Drop the pattern, or show the tools with --overlay."})
	}
	if p.BaseURL() == "" {
		return append(findings, Finding{Level: Broken, Check: "api", Message: "the document does not say where the API is", Advice: "Set --base-url."})
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var live liveDocument
	var fetching sync.WaitGroup
	fetching.Go(func() { live = p.fetchLive(ctx) })
	probed := p.probe(ctx)
	if !probed.answered {
		cancel()
	}
	fetching.Wait()
	findings = append(findings, probed.findings...)
	if !probed.answered {
		return findings
	}
	return append(findings, p.compare(ctx, live, probed)...)
}

// compare holds the tools against a server that answers. A wrong address or API comes
// first, and alone, since all else that differs follows from it.
func (p Patient) compare(ctx context.Context, live liveDocument, probed probed) []Finding {
	var undescribed []*catalog.Tool
	if live.Catalog != nil || p.BuiltIn != "" {
		undescribed = diff.Undescribed(p.Catalog(), p.Tools(), live.Catalog, p.BaseURL())
	}
	var samples []sample
	if probed.worked {
		samples = p.samples(ctx, undescribed)
	}
	lacksRoutes := probed.missed || slices.ContainsFunc(samples, sample.isNotFound)
	// A route or two that are gone say nothing against a base URL at which the others work.
	failed := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return !s.isNotFound() })
	var causes []Finding
	if probed.failed || 2*len(failed) > len(samples) {
		causes = p.basePath()
	}
	causes = append(causes, p.otherAPI(ctx, live, lacksRoutes)...)
	if causes != nil {
		return causes
	}
	drift := p.drift(live, probed.worked, !slices.ContainsFunc(samples, sample.isMisfit))
	return append(drift, judgeAnswers(samples, undescribed)...)
}

func (p Patient) missingBasePath() string {
	base, err := url.Parse(p.BaseURL())
	if err != nil {
		return ""
	}
	return p.Catalog().MissingBasePath(base)
}

func (p Patient) basePath() []Finding {
	missing := p.missingBasePath()
	if missing == "" {
		return nil
	}
	return []Finding{{
		Level:   Broken,
		Check:   "api",
		Message: "the base URL lacks the document's base path, " + missing,
		Advice:  "Try --base-url " + strings.TrimSuffix(p.BaseURL(), "/") + missing,
		isCause: true,
	}}
}
