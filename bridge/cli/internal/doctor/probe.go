package doctor

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/words"
)

// maxProbes is more than one, as a health route is often open to anyone.
const maxProbes = 3

// Words in a path or name: those that mark a cheap read, and those that mark a
// GET that does something.
var (
	cheap  = strings.Fields("health healthz me whoami user account status ping version info")
	active = strings.Fields(`logout logoff signout login signin authorize callback delete remove reset clear flush purge revoke
		restart reboot reload refresh shutdown stop start run trigger execute send sync export download dump generate create
		cancel enable disable toggle unsubscribe stream watch`)
)

// mentions looks for the words in a tool's path and name. "log-out" counts as logout.
func mentions(t *catalog.Tool, wanted []string) bool {
	previous := ""
	for _, word := range words.Split(t.Path + " " + t.Name) {
		word = strings.ToLower(word)
		if slices.Contains(wanted, word) || slices.Contains(wanted, previous+word) {
			return true
		}
		previous = word
	}
	return false
}

// reads returns the served tools that are safest to call, best first.
func reads(tools []*catalog.Tool) []*catalog.Tool {
	tools = slices.DeleteFunc(slices.Clone(tools), func(t *catalog.Tool) bool {
		if t.Method != http.MethodGet || !t.ReadOnly || t.Deprecated || t.AliasOf != "" || strings.Contains(t.Path, "{") || mentions(t, active) {
			return true
		}
		d := t.Detail()
		return d.Stream != nil || d.Poll != nil || d.Timeout != 0 || d.Server != "" || strings.Contains(d.Accept, "event-stream") ||
			slices.ContainsFunc(d.Args, func(a catalog.Arg) bool { return a.Required })
	})
	last := map[bool]int{false: 1}
	slices.SortStableFunc(tools, func(a, b *catalog.Tool) int {
		return cmp.Or(a.Rank-b.Rank, last[len(a.Detail().Security) > 0]-last[len(b.Detail().Security) > 0],
			strings.Count(a.Path, "/")-strings.Count(b.Path, "/"), last[mentions(a, cheap)]-last[mentions(b, cheap)], len(a.Path)-len(b.Path))
	})
	return tools
}

type probed struct {
	findings []Finding
	// answered says that a server is there, and worked that a read succeeded.
	answered, worked bool
	// missed says that a read was not found, and failed that all failed, and not for want of a credential.
	missed, failed bool
}

// A failure is a read that did not work.
type failure struct {
	*call.Error
	message string
}

func (p Patient) probe(ctx context.Context) probed {
	tools := reads(p.Tools())
	if len(tools) == 0 {
		return p.knock(ctx)
	}
	var worked []*catalog.Tool
	var failures []failure
	probes := min(len(tools), maxProbes)
	for _, t := range tools[:probes] {
		f := p.try(ctx, t)
		if f == nil {
			worked = append(worked, t)
			continue
		}
		failures = append(failures, *f)
		if f.isSilence() && t == tools[0] {
			return p.silent(*f)
		}
		if f.isSilence() {
			break
		}
	}
	var proof proof
	if p.Credentials.IsSet() && !slices.ContainsFunc(failures, failure.endsProof) {
		proof = p.prove(ctx, worked, tools[probes:])
	}
	return probed{
		findings: p.judge(cmp.Or(append(worked, proof.tool)...), proof, failures),
		answered: true,
		worked:   worked != nil,
		missed:   slices.ContainsFunc(failures, func(f failure) bool { return f.Status == http.StatusNotFound }),
		failed:   worked == nil && proof.tool == nil && !slices.ContainsFunc(failures, failure.isRefusal),
	}
}

// try returns nil if the read works.
func (p Patient) try(ctx context.Context, t *catalog.Tool) *failure {
	result := p.Call(ctx, t.Name, nil)
	if result.IsError {
		return &failure{Error: call.Classify(result.Err), message: t.Name + ": " + clipMessage(result.Text)}
	}
	if isMarkup(result) && strings.Contains(t.Detail().Accept, "json") {
		return &failure{Error: &call.Error{Kind: call.Failed}, message: t.Name + ": a web page came in place of JSON"}
	}
	return nil
}

func (f failure) isSilence() bool {
	return f.Kind == call.Connection || f.Kind == call.Certificate || f.Kind == call.Timeout
}

// judge weighs the reads, of which good is one that worked.
func (p Patient) judge(good *catalog.Tool, proof proof, failures []failure) []Finding {
	if proof.refusal != nil {
		failures = append(failures, *proof.refusal)
	}
	var refusal string
	var findings []Finding
	for _, f := range failures {
		if f.isRefusal() || f.Status == http.StatusForbidden && proof.tool == nil {
			refusal = cmp.Or(refusal, f.message)
		} else {
			findings = append(findings, Finding{Level: Warning, Check: "api", Message: f.message, Advice: "See whether the API still offers this read, and to this credential.",
				topic: "reads failed", subject: f.message})
		}
	}
	if good == nil && refusal == "" {
		return []Finding{{Level: Broken, Check: "api", Message: "no read worked at " + p.BaseURL() + "; " + failures[0].message, Advice: "Check --base-url, with its path, and the API's own log."}}
	}
	findings = slices.Insert(findings, 0, Finding{Level: OK, Check: "api", Message: p.BaseURL() + " answers"})
	switch set := p.Credentials.IsSet(); {
	case refusal != "" && set:
		return append(findings, Finding{Level: Broken, Check: "credential", Message: refusal, Advice: "Renew the credential, or check that the right variable or command supplies it."})
	case refusal != "":
		return append(findings, Finding{Level: Broken, Check: "credential", Message: refusal, Advice: cmp.Or(p.Credentials.Hint, "Supply a credential with --key-env or --header-env.")})
	case !set:
		return append(findings, Finding{Level: OK, Check: "credential", Message: "none is set, and " + good.Name + " needs none"})
	case proof.tool == nil:
		return append(findings, unproven(good))
	}
	return append(findings, Finding{Level: OK, Check: "credential", Message: proof.tool.Name + " worked with it, and is refused without it"})
}

var untested = Finding{Level: Info, Check: "credential", Message: "not tested: no harmless read without arguments takes it", Advice: "Try a read with the call command."}

// knock asks for the base URL itself, where any answer shows a server.
func (p Patient) knock(ctx context.Context) probed {
	response, err := p.get(ctx, p.BaseURL())
	if err != nil {
		return p.silent(failure{Error: call.Classify(err), message: err.Error()})
	}
	_ = response.Body.Close()
	findings := []Finding{{Level: OK, Check: "api", Message: fmt.Sprintf("%s answers (HTTP %d)", p.BaseURL(), response.StatusCode)}, untested}
	return probed{findings: findings, answered: true}
}

func (p Patient) silent(f failure) probed {
	advice := "Start the API, or correct --base-url or the proxy variables."
	if f.Kind == call.Certificate {
		advice = "Trust its certificate with --tls-pin or --ca-cert, and name yours with --client-cert if it asks for one."
	}
	return probed{findings: []Finding{{Level: Broken, Check: "api", Message: p.BaseURL() + " does not answer; " + f.message, Advice: advice}}}
}

func (p Patient) get(ctx context.Context, location string) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, err
	}
	return p.HTTPClient().Do(r)
}
