// Package compound is the handler that runs several tools as one.
package compound

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Runner runs the compounds of one API.
type Runner struct {
	// Enter is the pipeline's door, which every part goes through.
	Enter call.Handler
	// Tool returns the tool that a part names.
	Tool func(name string) *catalog.Tool
}

// Handle calls the parts, each as soon as those that it waits for are done. The
// whole has failed if a write did not succeed, or nothing did.
func (r Runner) Handle(ctx context.Context, c *call.Call) (*call.Answer, error) {
	parts := c.Tool.Parts
	outcomes := make([]call.Part, len(parts))
	done := make([]chan struct{}, len(parts))
	var all sync.WaitGroup
	for i, part := range parts {
		done[i] = make(chan struct{})
		all.Go(func() {
			defer close(done[i])
			var earlier []call.Part
			for j, other := range parts[:i] {
				if part.Write || other.Write || slices.Contains(part.After, other.Key) {
					<-done[j]
					earlier = append(earlier, outcomes[j])
				}
			}
			outcomes[i] = r.run(ctx, c, part, earlier)
		})
	}
	all.Wait()
	return &call.Answer{Form: call.JSON, Parts: outcomes}, failure(c.Tool, outcomes)
}

func (r Runner) run(ctx context.Context, c *call.Call, part catalog.Part, earlier []call.Part) call.Part {
	for _, other := range earlier {
		if other.Err != nil && (part.Write || slices.Contains(part.After, other.Key)) {
			return call.Part{Key: part.Key, Err: fmt.Errorf("not run, because %s failed", other.Key)}
		}
	}
	child, err := r.CallFor(c, part, earlier)
	if err != nil {
		return call.Part{Key: part.Key, Err: fmt.Errorf("not run: %w", err)}
	}
	answer, err := r.Enter(ctx, child)
	return call.Part{Key: part.Key, Call: child, Answer: answer, Err: err}
}

// failure takes its kind from the first part that failed.
func failure(tool *catalog.Tool, outcomes []call.Part) error {
	var failures []error
	var writeFailed, mayBeDone bool
	for i, outcome := range outcomes {
		if tool.Parts[i].Write && (outcome.Err == nil || call.Classify(outcome.Err).MayBeDone) {
			mayBeDone = true
		}
		if outcome.Err != nil {
			failures = append(failures, outcome.Err)
			writeFailed = writeFailed || tool.Parts[i].Write
		}
	}
	if !writeFailed && len(failures) < len(outcomes) {
		return nil
	}
	first := call.Classify(failures[0])
	return &call.Error{Kind: first.Kind, Status: first.Status, MayBeDone: mayBeDone, Err: errors.New(tool.Name + " failed")}
}
