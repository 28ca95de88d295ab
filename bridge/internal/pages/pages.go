// Package pages is the stage that says when a read has more pages, and gives the
// arguments for the next.
package pages

import (
	"context"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/paging"
)

// A Guide looks past the answers of one API.
type Guide struct {
	credentials []string
	// plans holds a *paging.Plan for each tool that has been read.
	plans sync.Map
}

// NewGuide returns a guide for an API whose credentials are sent in these ways.
func NewGuide(schemes []catalog.Scheme) *Guide {
	return &Guide{credentials: paging.Credentials(schemes)}
}

// Stage sets an answer's Next and Doubt, and adds the note. A script gets no note,
// since it has its own way to read every page.
func (g *Guide) Stage(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	answer, err := next(ctx, c)
	if err != nil || c.FollowsJob() || !c.Tool.ReadOnly || c.Request == nil {
		return answer, err
	}
	plan := g.plan(c.Tool)
	link := paging.NextLink(answer.Header)
	if link == "" && (answer.Form != call.JSON || !plan.MayPage()) {
		return answer, nil
	}
	outlook := plan.Peek(c.Page(answer), g.credentials)
	answer.Next = outlook.Next
	if outlook.Next != nil || outlook.Obstacle != nil {
		answer.Doubt = "is one page of several"
	}
	switch {
	case c.Role == call.InScript:
	case outlook.Next != nil:
		noteNext(c, answer, outlook)
	case link != "":
		noteLink(answer, plan.WithoutCredentials(link, g.credentials))
	case outlook.Obstacle != nil:
		answer.Notef("This is not the last page: %v.", outlook.Obstacle)
	}
	return answer, nil
}

func (g *Guide) plan(tool *catalog.Tool) *paging.Plan {
	plan, known := g.plans.Load(tool)
	if !known {
		plan, _ = g.plans.LoadOrStore(tool, paging.NewPlan(tool))
	}
	return plan.(*paging.Plan)
}
