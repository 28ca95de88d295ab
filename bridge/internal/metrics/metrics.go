// Package metrics counts a server's calls for Prometheus. A label holds a served
// tool's name or a word of the bridge's own, and never what a caller or an API wrote.
package metrics

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/admit"
)

// unknown is the label of a call to a tool that is not served.
const unknown = "(unknown)"

// A Recorder does nothing until its Handler is asked for, so that a server on stdio
// does not pay for it.
type Recorder struct {
	gate   *admit.Gate
	start  sync.Once
	series atomic.Pointer[series]
}

// NewRecorder returns a recorder that also reports the gate's load.
func NewRecorder(gate *admit.Gate) *Recorder { return &Recorder{gate: gate} }

// Handler starts the recording, and serves its figures.
func (r *Recorder) Handler() http.Handler {
	r.start.Do(func() { r.series.Store(newSeries(r.gate)) })
	return r.series.Load().handler
}

// A Meter records the calls of one tool list.
type Meter struct {
	*Recorder
	// Serves reports whether a caller could use a tool by this name.
	Serves func(name string) bool
}

// Finished records a caller's own call.
func (m Meter) Finished(c *call.Call, result call.Result, began time.Time) {
	s := m.series.Load()
	if s == nil {
		return
	}
	tool := m.label(c)
	s.calls.WithLabelValues(tool).Inc()
	s.duration.WithLabelValues(tool).Observe(time.Since(began).Seconds())
	s.returned.WithLabelValues(tool).Add(float64(sizeOf(result)))
	if result.Err == nil {
		return
	}
	// A call that asks for approval has not failed: the client repeats it.
	if kind := call.Classify(result.Err).Kind; kind != call.AwaitsApproval {
		s.errors.WithLabelValues(tool, string(kind)).Inc()
	}
}

// Stage records the bytes of each answer from the API.
func (m Meter) Stage(ctx context.Context, c *call.Call, next call.Handler) (*call.Answer, error) {
	answer, err := next(ctx, c)
	if s := m.series.Load(); s != nil && answer != nil {
		s.read.WithLabelValues(m.label(c)).Add(float64(answer.Size))
	}
	return answer, err
}

// label counts a hidden tool, such as a job's poll, under the call that it serves.
func (m Meter) label(c *call.Call) string {
	for ; c != nil; c = c.Parent {
		name := c.Name
		if c.Tool != nil {
			name = c.Tool.Name
		}
		if m.Serves(name) {
			return name
		}
	}
	return unknown
}

func sizeOf(result call.Result) int {
	size := len(result.Text) + len(result.Data)
	for _, note := range result.Notes {
		size += len(note)
	}
	return size
}
