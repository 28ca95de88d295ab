// Package approve is the stage that asks a person before a write, with the ways
// of asking one over MCP.
package approve

import (
	"context"
	"errors"
	"fmt"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/preview"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// maxQuestion keeps a question about a large upload within what clients take.
const maxQuestion = 1 << 20

// A Guard asks about the calls that the operator has chosen.
type Guard struct {
	Needed    func(*catalog.Tool) bool
	Previewer preview.Previewer
}

// Stage asks once for a whole call, with its parts and its job.
func (g Guard) Stage(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	if c.Tool.ReadOnly || c.Role != call.Asked {
		return next(ctx, c)
	}
	if g.Needed(c.Tool) {
		if err := g.ask(ctx, c); err != nil {
			return nil, err
		}
	}
	if c.Caller.Approver != nil {
		if err := c.Caller.Approver.BeginWrite(); err != nil {
			return nil, err
		}
	}
	return next(ctx, c)
}

func (g Guard) ask(ctx context.Context, c *call.Call) error {
	shown, err := g.Previewer.Text(ctx, c)
	if err != nil {
		return err
	}
	if c.Caller.Approver == nil {
		return cannotAsk()
	}
	subject := fmt.Sprintf("%s %q %q %q", c.Caller.Identity(), c.Tool.Name, c.Values.Object(), shown)
	if err := c.Caller.Approver.Ask(subject, question(c.Tool.Name, shown)); err != nil {
		return err
	}
	if now, _ := g.Previewer.Anew(ctx, c); now != shown {
		return call.Unapproved.Errorf("nothing was sent: a file changed while the person was being asked")
	}
	return nil
}

func question(tool, requests string) string {
	shown := clip.Bytes(requests, maxQuestion)
	if len(shown) < len(requests) {
		return fmt.Sprintf("Allow %s to send this, and %d more bytes that are not shown?\n\n%s", tool, len(requests)-len(shown), shown)
	}
	return "Allow " + tool + " to send this?\n\n" + requests
}

func cannotAsk() error {
	return &call.Error{
		Kind:    call.Unapproved,
		Setting: catalog.SetConfirm,
		Err:     errors.New("nothing was sent: a person must approve this call, and this client cannot ask one"),
		Advice:  "It needs MCP elicitation, and over HTTP revision 2026-07-28 or later.",
	}
}
