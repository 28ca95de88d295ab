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
	"maps"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
)

const (
	approvalLife = 5 * time.Minute
	approvalID   = "approve"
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
	subject := strings.Join([]string{c.caller, c.BaseURL(), t.Name, t.Method, t.Path, values.Object()}, "\n")
	return c.approve(subject, "Allow "+t.Name+" to send this?\n\n"+preview)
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
		question := &mcp.ElicitParams{Mode: "form", Message: message, RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`)}
		if !isStateless(req.Params) {
			ctx, cancel := context.WithTimeout(ctx, approvalLife)
			defer cancel()
			reply, err := req.Session.Elicit(ctx, question)
			if err != nil {
				return fmt.Errorf("nothing was sent, because no approval came: %w", err)
			}
			return verdict(reply)
		}
		// The SDK checks neither that we asked nor what for.
		if reply, ok := req.Params.InputResponses[approvalID].(*mcp.ElicitResult); ok && b.approvals.redeem(req.Params.RequestState, subject) {
			return verdict(reply)
		}
		return &pendingError{question, b.approvals.issue(subject)}
	}
}

func verdict(reply *mcp.ElicitResult) error {
	if reply.Action != "accept" {
		return errors.New("nothing was sent: the person declined this call. Do not repeat it unless they ask")
	}
	return nil
}

// approvals signs the state that travels with a question, so that any replica
// with the key can check the answer.
type approvals struct {
	key []byte

	mu sync.Mutex
	// spent holds each redeemed state until it expires.
	spent map[string]time.Time
}

func newApprovals(key string) *approvals {
	return &approvals{key: []byte(cmp.Or(key, rand.Text())), spent: map[string]time.Time{}}
}

func (a *approvals) sign(expiry, nonce, subject string) string {
	mac := hmac.New(sha256.New, a.key)
	mac.Write([]byte("approval\n" + expiry + "\n" + nonce + "\n" + subject))
	return expiry + "." + nonce + "." + hex.EncodeToString(mac.Sum(nil))
}

func (a *approvals) issue(subject string) string {
	return a.sign(strconv.FormatInt(time.Now().Add(approvalLife).Unix(), 10), rand.Text(), subject)
}

// redeem reports whether the state is ours, for this subject, fresh and unused.
func (a *approvals) redeem(state, subject string) bool {
	fields := append(strings.SplitN(state, ".", 3), "")
	seconds, _ := strconv.ParseInt(fields[0], 10, 64)
	expiry := time.Unix(seconds, 0)
	if !hmac.Equal([]byte(state), []byte(a.sign(fields[0], fields[1], subject))) || time.Now().After(expiry) {
		return false
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.spent, func(_ string, at time.Time) bool { return time.Now().After(at) })
	_, used := a.spent[state]
	a.spent[state] = expiry
	return !used
}
