package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/approve"
	"github.com/logosmcp/logos-mcp/bridge/internal/rescue"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

func (s *Server) callTool(ctx context.Context, req *mcp.CallToolRequest, next mcp.MethodHandler) (result mcp.Result, err error) {
	service, name := s.Service(), req.Params.Name
	// MCP wants a protocol error, not a result, for a state that the server did not issue.
	if state := req.Params.RequestState; state != "" && service.Has(name) && !s.approvals.Issued(state) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "nothing was sent: the requestState was altered, or signed with another approval key"}
	}
	ctx, caller, done := s.enter(ctx, req)
	defer done()
	defer rescue.Recover(s.Logger, caller.Secrets, func(cause error) {
		result, err = s.encode(call.Result{Text: "Error: " + cause.Error(), IsError: true}, caller.Client), nil
	})
	asker := &approve.Asker{Context: ctx, Request: req, Stateless: isStateless(req.Params), States: s.approvals}
	caller.Approver = asker
	if token := req.Params.GetProgressToken(); token != nil {
		caller.Progress = progressTo(ctx, req.Session, token)
	}
	result, err = s.dispatch(ctx, req, next)
	if question := asker.Question(); question != nil {
		return question, nil
	}
	return result, err
}

// dispatch tries the tools that were added to the server for a name that the
// service does not have. The service words the error if they do not have it either.
func (s *Server) dispatch(ctx context.Context, req *mcp.CallToolRequest, next mcp.MethodHandler) (mcp.Result, error) {
	service, name := s.Service(), req.Params.Name
	if !service.Has(name) && name != placeholder {
		result, err := next(ctx, "tools/call", req)
		if !isUnknownTool(err, name) {
			return result, err
		}
	}
	caller := s.Caller(ctx)
	result := service.Call(ctx, &call.Call{Name: name, Arguments: req.Params.Arguments, Caller: caller})
	s.log(ctx, req, result)
	return s.encode(result, caller.Client), nil
}

// isUnknownTool has only the text to go by, since the SDK gives this error no type
// and no code of its own.
func isUnknownTool(err error, name string) bool {
	wire, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && wire.Message == fmt.Sprintf("unknown tool %q", name)
}

// maxProgress is how many characters one report of progress has.
const maxProgress = 2000

// progressTo takes the token as the client sent it: a string or a number.
func progressTo(ctx context.Context, session *mcp.ServerSession, token any) func(string) {
	var mu sync.Mutex // It keeps the counts of a compound's parts in order.
	var count float64
	return func(message string) {
		mu.Lock()
		defer mu.Unlock()
		count++
		// A client that has gone ends the call through its context.
		_ = session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: count, Message: clip.Text(message, maxProgress)})
	}
}

// log tells stderr, and a client that has set a log level, how a call went. It
// gives only the kind of a failure, since the rest may quote arguments or answers.
//
//nolint:staticcheck // Older clients still use logging.
func (s *Server) log(ctx context.Context, req *mcp.CallToolRequest, result call.Result) {
	level, clientLevel, outcome := slog.LevelDebug, mcp.LoggingLevel("debug"), "ok"
	failure, failed := errors.AsType[*call.Error](result.Err)
	switch {
	case failed && failure.Kind == call.AwaitsApproval:
		outcome = "waiting for approval"
	case failed:
		level, clientLevel, outcome = slog.LevelWarn, "warning", failure.Heading()
	}
	name := req.Params.Name
	if !s.Service().Has(name) {
		name = "(unknown)" // It could be any text.
	}
	s.Logger.LogAttrs(ctx, level, "call", slog.String("tool", name), slog.String("caller", transport.Caller(req.Extra)), slog.String("outcome", outcome))
	_ = req.Session.Log(ctx, &mcp.LoggingMessageParams{Level: clientLevel, Logger: s.Name, Data: name + ": " + outcome})
}
