package operation

import (
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func (x *exchange) credentialAdvice() (string, catalog.Setting) {
	return x.api.Advice(upstream.Refusal{
		Status:    x.answer.Status,
		Request:   x.sent,
		Proof:     x.proof,
		Security:  x.detail.Security,
		Forwarded: x.Caller.Forwarded,
	})
}

// notRenewed adds to a 401 why there is no new credential, and the cure for that.
func notRenewed(refusal, cause error) error {
	why := call.Classify(cause)
	failure := call.Advise(refusal, "It could not be renewed: "+strings.TrimSuffix(why.Error(), ".")+". "+why.Advice)
	failure.Setting = why.Setting
	return failure
}

// renewedAfterWrite leaves it to the caller to send a write again.
func renewedAfterWrite(refusal error) error {
	failure := call.Classify(refusal)
	if failure.MayBeDone {
		return failure
	}
	failure.Setting = ""
	return call.Advise(failure, "It has been renewed, but a write is never repeated: try again.")
}
