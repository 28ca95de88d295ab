// Package doctor checks a bridge against its API, with harmless reads alone.
package doctor

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"unicode"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Finding is the outcome of a check.
type Finding struct {
	Level Level `json:"level"`
	// Check is settings, document, api, credential or drift.
	Check   string `json:"check"`
	Message string `json:"message"`
	Advice  string `json:"advice,omitempty"`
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
}

// Examine runs every check. The context's deadline bounds them all.
func (p Patient) Examine(ctx context.Context) []Finding {
	findings := []Finding{{Level: OK, Check: "document", Message: fmt.Sprintf("%d tools are served", len(p.Tools()))}}
	if len(p.Tools()) == 0 {
		findings[0] = Finding{Broken, "document", "there are no operations to serve", "Check that --spec names the whole document."}
	}
	for _, warning := range p.Catalog().Warnings {
		findings = append(findings, Finding{Warning, "document", warning, "Correct the document, or patch it with --overlay."})
	}
	if p.BaseURL() == "" {
		return append(findings, Finding{Broken, "api", "the document does not say where the API is", "Set --base-url."})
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
	if !probed.worked {
		findings = append(findings, p.basePath()...)
	}
	return append(findings, p.drift(live, probed.worked)...)
}

func (p Patient) basePath() []Finding {
	base, err := url.Parse(p.BaseURL())
	if err != nil {
		return nil
	}
	missing := p.Catalog().MissingBasePath(base)
	if missing == "" {
		return nil
	}
	advice := "Try --base-url " + strings.TrimSuffix(catalog.Display(base), "/") + missing
	return []Finding{{Level: Warning, Check: "api", Message: "the base URL lacks the document's base path, " + missing, Advice: advice}}
}
