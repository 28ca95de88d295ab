package operation

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const unknownOutcome = "The outcome is unknown: the API may have carried this out, so check before repeating it."

// conclude turns the end of an exchange into an answer, or into an error with
// advice on what to do next.
func (x *exchange) conclude(ctx context.Context, err error) (*call.Answer, error) {
	if x.answer == nil {
		return nil, x.explainNoAnswer(classify(ctx, err))
	}
	a := x.answer
	if x.wasRedirectedToRead() {
		a.Notef("The API took the request and redirected (303) to %s; this answer is from there.", x.last.URL.EscapedPath())
	}
	if a.Status/100 != 2 && a.Status != http.StatusNotModified {
		return a.WithoutBody(), x.explainStatus()
	}
	if err == nil {
		return a, nil
	}
	failure := classify(ctx, err)
	failure.MayBeDone = !x.isRead()
	if a.Form == call.Streamed {
		return a, failure
	}
	// A watch or a followed log never ends, so what arrived in time is its answer.
	passedLimit := failure.Kind == call.Timeout || errors.Is(err, response.ErrTooLarge)
	if a.Fleeting && passedLimit && !errors.Is(err, response.ErrUnfinished) {
		a.Notef("Incomplete: this is what had arrived when %v.", failure)
		return a, nil
	}
	if !x.isRead() {
		failure.Advice = "The API reported success, so do not repeat the call without checking."
	} else if failure.Kind == call.Timeout && a.Size == 0 {
		failure.Advice = "The API answered " + a.StatusLine() + " and then sent nothing. For a watch, that means that nothing happened."
	}
	if a.Fleeting {
		return a, failure
	}
	return a.WithoutBody(), failure
}

// wasRedirectedToRead reports a 303, after which the write is done whatever
// became of the GET.
func (x *exchange) wasRedirectedToRead() bool { return x.last.Method != x.sent.Method }

// classify prefers the reason for a cancellation to what net/http made of it.
func classify(ctx context.Context, err error) *call.Error {
	failure := call.Classify(err)
	switch {
	case failure.Kind == call.Busy: // It names the reason already.
	case ctx.Err() != nil:
		cause := call.Classify(context.Cause(ctx))
		cause.Unsent = failure.Unsent
		return cause
	case errors.Is(err, io.ErrUnexpectedEOF):
		failure.Kind = call.Connection
	case failure.Kind == call.Connection && errors.Is(err, io.EOF):
		failure.Err = errors.New("the API closed the connection without an answer")
	}
	return failure
}

func (x *exchange) explainNoAnswer(failure *call.Error) *call.Error {
	switch {
	case failure.Kind == call.Connection && (x.isRead() || failure.Unsent):
		failure.Advice = "Check that the API is running at " + catalog.Origin(x.sent.URL) + "."
	case x.isRead():
	case failure.Unsent:
		failure.Advice = "Nothing was sent."
	default:
		failure.Advice, failure.MayBeDone = unknownOutcome, true
	}
	return failure
}

func (x *exchange) explainStatus() *call.Error {
	status := x.answer.Status
	failure := &call.Error{Kind: call.HTTPStatus, Status: status, Err: errors.New(response.Message(x.answer))}
	wait, isAskedToWait := upstream.RetryAfter(x.answer.Header)
	switch {
	case status < http.StatusBadRequest:
		failure.Advice, failure.MayBeDone = x.redirectAdvice(), !x.isRead()
	case x.wasRedirectedToRead() && !x.isRead():
		failure.MayBeDone = true
		failure.Advice = "This error is from the page that the write redirected to. " + writeMayBeDone
	case status == http.StatusUnauthorized || status == http.StatusForbidden && !isAskedToWait:
		failure.Advice, failure.Setting = x.credentialAdvice()
	case !x.isRead() && (status == http.StatusGatewayTimeout || status == http.StatusBadGateway):
		failure.Advice, failure.MayBeDone = unknownOutcome, true
	case isAskedToWait:
		failure.Advice = "Try again in " + max(wait, time.Second).Round(time.Second).String() + "."
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		failure.Advice = "Try again later."
	}
	return failure
}

const writeMayBeDone = "The write may have been done, so check before repeating it."

func (x *exchange) redirectAdvice() string {
	advice := "The redirect to " + cmp.Or(x.answer.Header.Get("Location"), "nowhere") + " was not followed. "
	if !x.isRead() {
		advice += writeMayBeDone + " "
	}
	return advice + "If the API has moved, change the base URL."
}
