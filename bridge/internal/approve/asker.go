package approve

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// questionID names the one question among a result's input requests.
const questionID = "approve"

// An Asker asks the person behind one MCP request. In a session it waits for their
// answer. Without one, the request ends with the question, and the client repeats
// it with the answer.
type Asker struct {
	Context context.Context
	Request *mcp.CallToolRequest
	// Stateless says that the request has no session.
	Stateless bool
	States    *States

	mu      sync.Mutex // A hand-written tool may make several calls at once.
	wrote   bool
	pending *mcp.CallToolResult
}

// Ask implements call.Approver.
func (a *Asker) Ask(subject, message string) error {
	can := a.Request.ClientCapabilities()
	if can == nil || can.Elicitation == nil || can.Elicitation.Form == nil && can.Elicitation.URL != nil {
		return cannotAsk()
	}
	form := &mcp.ElicitParams{Mode: "form", Message: message, RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`)}
	if a.Stateless {
		return a.askByResult(subject, form)
	}
	ctx, cancel := context.WithTimeout(a.Context, lifetime)
	defer cancel()
	reply, err := a.Request.Session.Elicit(ctx, form)
	if err != nil {
		return call.Unapproved.Errorf("nothing was sent, because no approval came: %w", err)
	}
	return verdict(reply)
}

func (a *Asker) askByResult(subject string, form *mcp.ElicitParams) error {
	// The SDK checks neither that we asked nor what for. A refusal is accepted
	// without a signed state, since it sends nothing.
	reply, answered := a.Request.Params.InputResponses[questionID].(*mcp.ElicitResult)
	if answered && (a.States.redeem(a.Request.Params.RequestState, subject) || verdict(reply) != nil) {
		return verdict(reply)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.wrote {
		return call.Unapproved.Errorf("nothing was sent: asking a person would repeat this request, which has made a write already; make this call by itself")
	}
	if a.pending == nil {
		a.pending = &mcp.CallToolResult{
			Content:       []mcp.Content{},
			InputRequests: mcp.InputRequestMap{questionID: form},
			RequestState:  a.States.issue(subject),
		}
	}
	return errWaiting
}

var errWaiting = call.AwaitsApproval.Errorf("nothing was sent: waiting for approval")

// BeginWrite refuses a write in a request that the client is going to repeat.
func (a *Asker) BeginWrite() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.pending != nil {
		return errWaiting
	}
	a.wrote = true
	return nil
}

// Question returns the result with which the request must end, or nil if no
// answer is awaited.
func (a *Asker) Question() *mcp.CallToolResult {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.pending
}

func verdict(reply *mcp.ElicitResult) error {
	if reply != nil && reply.Action == "accept" {
		return nil
	}
	if reply != nil && reply.Action == "decline" {
		return call.Unapproved.Errorf("nothing was sent: the person declined this call. Do not repeat it unless they ask")
	}
	return &call.Error{
		Kind:   call.Unapproved,
		Err:    errors.New("nothing was sent: this call needs approval, and the question was cancelled without an answer"),
		Advice: "It was dismissed, or the client runs with nobody to ask. Say that the call still needs approval.",
	}
}
