package doctor

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// maxProofs bounds the further reads that are tried for one that needs a credential.
const maxProofs = 5

// A proof is what the search for a read that needs the credential has found. That
// a read works shows nothing, since a server may take a bad credential for none.
type proof struct {
	// tool worked with the credential, and was refused without it.
	tool *catalog.Tool
	// refusal is from a read that was refused both ways.
	refusal *failure
}

// prove tries the reads that have worked without the credential, and then some others.
func (p Patient) prove(ctx context.Context, worked, untried []*catalog.Tool) proof {
	for _, t := range worked {
		if p.needsCredential(ctx, t) {
			return proof{tool: t}
		}
	}
	var found proof
	for _, t := range untried[:min(len(untried), maxProofs)] {
		if !p.needsCredential(ctx, t) {
			continue
		}
		f := p.try(ctx, t)
		switch {
		case f == nil:
			return proof{tool: t}
		case f.isRefusal():
			return proof{refusal: f}
		case f.Status == http.StatusForbidden:
			found.refusal = f
		}
	}
	return found
}

func (p Patient) needsCredential(ctx context.Context, t *catalog.Tool) bool {
	if len(t.Detail().Security) == 0 && len(p.Credentials.Headers) == 0 {
		return false
	}
	result := p.Call(upstream.Anonymously(ctx), t.Name, nil)
	// A server may also hide the route, or send the caller to its login page.
	if isMarkup(result) {
		return !isMarkup(p.Call(ctx, t.Name, nil))
	}
	if !result.IsError {
		return false
	}
	failed := call.Classify(result.Err)
	isSentAway := failed.Status/100 == 3 || failed.Kind == call.Failed
	return isSentAway || slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}, failed.Status)
}

func isMarkup(result call.Result) bool {
	return !result.IsError && strings.HasPrefix(strings.TrimSpace(result.Text), "<")
}

func (f failure) isRefusal() bool {
	return f.Status == http.StatusUnauthorized || f.Kind == call.NoCredential
}

func (f failure) endsProof() bool { return f.isRefusal() || f.isSilence() }

func unproven(good *catalog.Tool) Finding {
	return Finding{
		Level:   Info,
		Check:   "credential",
		Message: "not tested: " + good.Name + " works, but the credential could not be proved, as no harmless read was found that needs it",
		Advice:  "Try a read that needs it with the call command.",
	}
}

// clipMessage shortens what the API has said, and keeps the advice on the last line.
func clipMessage(text string) string {
	end := strings.LastIndex(text, "\n")
	if end < 0 {
		return clip.Text(text, 400)
	}
	return clip.Text(text[:end], 400) + clip.Text(text[end:], 800)
}
