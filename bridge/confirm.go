package bridge

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
)

const (
	approvalLife = 5 * time.Minute
	approvalID   = "approve"
	// maxQuestion keeps a question about a large upload within what clients take.
	maxQuestion = 1 << 20
)

// confirm asks a person, once for the whole call, if the options say so.
func (c *call) confirm(t *tool, values request.Values) error {
	if level := c.options.Confirm; t.ReadOnly || level == ConfirmNone || level == ConfirmDestructive && !t.Destructive {
		return nil
	}
	preview, err := c.preview(t, values)
	if err != nil {
		return err
	}
	// Callers who share a token differ in the credentials that they forward.
	subject := fmt.Sprintf("%q %q %q %q %q", c.caller, c.forwarded, t.Name, values.Object(), preview)
	if err := c.approve(subject, question(t.Name, preview)); err != nil || c.files == nil {
		return err
	}
	if now, _ := c.preview(t, values); now != preview {
		return errors.New("nothing was sent: a file changed while the person was being asked")
	}
	return nil
}

func question(tool, preview string) string {
	if len(preview) > maxQuestion {
		shown := strings.ToValidUTF8(preview[:maxQuestion], "")
		return fmt.Sprintf("Allow %s to send this, and %d more bytes that are not shown?\n\n%s", tool, len(preview)-len(shown), shown)
	}
	return "Allow " + tool + " to send this?\n\n" + preview
}

func cannotAsk(_, _ string) error {
	return errors.New("nothing was sent: --confirm needs a person to approve this call, and this client cannot ask one. " +
		"It needs MCP elicitation, and over HTTP revision 2026-07-28 or later")
}

// A pendingError ends a call that the client will repeat with a person's answer.
type pendingError struct {
	question *mcp.ElicitParams
	state    string
}

func (*pendingError) Error() string { return "waiting for approval" }

// asker returns how to ask the person behind a request.
func (b *Bridge) asker(ctx context.Context, req *mcp.CallToolRequest) func(subject, message string) error {
	return func(subject, message string) error {
		can := req.ClientCapabilities()
		if can == nil || can.Elicitation == nil || can.Elicitation.Form == nil && can.Elicitation.URL != nil {
			return cannotAsk(subject, message)
		}
		form := &mcp.ElicitParams{Mode: "form", Message: message, RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`)}
		if !isStateless(req.Params) {
			ctx, cancel := context.WithTimeout(ctx, approvalLife)
			defer cancel()
			reply, err := req.Session.Elicit(ctx, form)
			if err != nil {
				return fmt.Errorf("nothing was sent, because no approval came: %w", err)
			}
			return verdict(reply)
		}
		// The SDK checks neither that we asked nor what for. A no needs no proof.
		reply, answered := req.Params.InputResponses[approvalID].(*mcp.ElicitResult)
		if answered && (b.approvals.redeem(req.Params.RequestState, subject) || verdict(reply) != nil) {
			return verdict(reply)
		}
		return &pendingError{form, b.approvals.issue(subject)}
	}
}

func verdict(reply *mcp.ElicitResult) error {
	if reply == nil || reply.Action != "accept" {
		return errors.New("nothing was sent: the person declined this call. Do not repeat it unless they ask")
	}
	return nil
}

// refuseForgedState is middleware. MCP wants a protocol error, not a result,
// for a state that the server did not issue.
func (b *Bridge) refuseForgedState(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		call, ok := req.(*mcp.CallToolRequest)
		if ok && call.Params.RequestState != "" && b.current.Load().has(call.Params.Name) && b.approvals.open(call.Params.RequestState) == nil {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "nothing was sent: the requestState was altered, or signed with another approval key"}
		}
		return next(ctx, method, req)
	}
}

// approvals signs the state that travels with a question, so that any replica
// with the key can check the answer. A state is EXPIRY.NONCE.SUBJECT.SIGNATURE,
// with the subject hashed under the key, since it may hold a secret.
type approvals struct {
	key []byte
	// spent holds each redeemed state until it has expired.
	spent sync.Map
}

func newApprovals(key string) *approvals {
	return &approvals{key: []byte(cmp.Or(key, rand.Text()))}
}

func (a *approvals) hash(purpose, text string) string {
	mac := hmac.New(sha256.New, a.key)
	mac.Write([]byte(purpose + "\n" + text))
	return hex.EncodeToString(mac.Sum(nil))
}

func (a *approvals) issue(subject string) string {
	nonce := rand.Text()
	signed := fmt.Sprintf("%d.%s.%s", time.Now().Add(approvalLife).Unix(), nonce, a.hash(nonce, subject))
	return signed + "." + a.hash("state", signed)
}

// open returns a state's fields, or nil if its signature is not ours.
func (a *approvals) open(state string) []string {
	fields := strings.SplitN(state, ".", 4)
	if len(fields) < 4 || !hmac.Equal([]byte(fields[3]), []byte(a.hash("state", strings.Join(fields[:3], ".")))) {
		return nil
	}
	return fields
}

// redeem reports whether the state is ours, for this subject, fresh and unused.
func (a *approvals) redeem(state, subject string) bool {
	fields := a.open(state)
	if fields == nil || fields[2] != a.hash(fields[1], subject) {
		return false
	}
	expiry, _ := strconv.ParseInt(fields[0], 10, 64)
	left := time.Until(time.Unix(expiry, 0))
	if left <= 0 {
		return false
	}
	_, used := a.spent.LoadOrStore(state, nil)
	if !used {
		time.AfterFunc(left+approvalLife, func() { a.spent.Delete(state) }) // late, in case the clock is set back
	}
	return !used
}
