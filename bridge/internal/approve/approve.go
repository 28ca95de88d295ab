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

// Stage asks once for a whole call, with its parts and its job. A script is not
// asked about, since its requests are not known; each of its writes is judged by itself.
func (g Guard) Stage(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	if c.Tool.ReadOnly || c.Tool.Script != "" || c.Role == call.AsPart || c.FollowsJob() {
		return next(ctx, c)
	}
	if err := g.approve(ctx, c); err != nil {
		return nil, err
	}
	if c.Caller.Approver != nil {
		if err := c.Caller.Approver.BeginWrite(); err != nil {
			return nil, err
		}
	}
	return next(ctx, c)
}

func (g Guard) approve(ctx context.Context, c *call.Call) error {
	switch {
	case c.Role == call.InScript:
		return g.AllowInScript(c.Tool)
	case g.Needed(c.Tool):
		return g.ask(ctx, c)
	}
	return nil
}

// AllowInScript refuses a write that a person would have to approve.
func (g Guard) AllowInScript(t *catalog.Tool) error {
	if t.ReadOnly || !g.Needed(t) {
		return nil
	}
	return call.Unapproved.Errorf("a person must approve each call of %s, so a script cannot make it; call it directly", t.Name)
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
	message := question(c.Tool.Name, g.Previewer.Summary(c), shown)
	if err := c.Caller.Approver.Ask(subject, message); err != nil {
		return err
	}
	if now, _ := g.Previewer.Anew(ctx, c); now != shown {
		return call.Unapproved.Errorf("nothing was sent: a file changed while the person was being asked")
	}
	return nil
}

// question says what matters in its first three lines, since Claude Code shows no more.
func question(tool, summary, requests string) string {
	shown := clip.Bytes(requests, maxQuestion)
	if len(shown) < len(requests) {
		return fmt.Sprintf("Allow %s to send this, and %d more bytes that are not shown?\n%s\n\n%s", tool, len(requests)-len(shown), summary, shown)
	}
	return "Allow " + tool + " to send this?\n" + summary + "\n\n" + requests
}

func cannotAsk() error {
	return &call.Error{
		Kind:    call.Unapproved,
		Setting: catalog.SetConfirm,
		Err:     errors.New("nothing was sent: a person must approve this call, and this client cannot ask one"),
		Advice:  "It needs MCP elicitation, and over HTTP revision 2026-07-28 or later.",
	}
}
