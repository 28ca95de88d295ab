package script

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/paging"
)

// walks holds each use of items that has more pages.
type walks struct {
	mu   sync.Mutex
	open map[int]*walk
}

type walk struct {
	*paging.Walk
	next json.RawMessage
	// fields is the first page's _fields, and applies to the items of all.
	fields string
}

// take returns nil before the first page.
func (w *walks) take(id int) *walk {
	w.mu.Lock()
	defer w.mu.Unlock()
	found := w.open[id]
	delete(w.open, id)
	return found
}

func (w *walks) putBack(id int, unfinished *walk) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.open == nil {
		w.open = map[int]*walk{}
	}
	w.open[id] = unfinished
}

// nextPage answers with the page's items alone.
func (r *run) nextPage(ctx context.Context, c *call.Call, id int) (*call.Answer, error) {
	w := r.walks.take(id)
	if w != nil {
		c.Arguments = w.next
	}
	answer, err := r.Enter(ctx, c)
	if err != nil {
		return nil, err
	}
	if answer.Partial {
		return nil, errors.New("a page is incomplete, so items cannot reach the end; call gives what arrived")
	}
	if w == nil {
		w = &walk{Walk: paging.NewWalk(c.Tool), fields: c.View.Fields}
		w.Credentials = paging.Credentials(r.Schemes)
	}
	items, next, err := w.Step(c.Page(answer))
	if err != nil {
		return nil, err
	}
	if next != nil {
		w.next = next
		r.walks.putBack(id, w)
	}
	c.View.Fields = w.fields
	return &call.Answer{Form: call.JSON, Body: items.String(), Next: next, Notes: answer.Notes}, nil
}
