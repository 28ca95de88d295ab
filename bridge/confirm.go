package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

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
