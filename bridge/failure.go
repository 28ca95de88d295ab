package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// maxMessage is how many characters of the API's own words an error carries.
const maxMessage = 2000

// A failure is an error as the model reads it.
type failure struct {
	// kind is "HTTP 404", "Connection failed", "Timeout" or "Error".
	kind, message, advice string
}

func (f *failure) Error() string {
	return strings.TrimSpace(f.kind + ": " + f.message + "\n" + f.advice)
}

type timeoutError struct {
	what  string
	limit time.Duration
}

func (e *timeoutError) Error() string { return e.what + " " + e.limit.String() }

// word returns any error as a failure.
func word(err error) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	if _, ok := errors.AsType[*timeoutError](err); ok || errors.Is(err, context.DeadlineExceeded) {
		return &failure{kind: "Timeout", message: err.Error()}
	}
	return &failure{kind: "Error", message: err.Error()}
}

// advise returns the error with more advice.
func advise(err error, advice string) *failure {
	f := *word(err)
	f.advice = strings.TrimSpace(f.advice + " " + advice)
	return &f
}

// An attempt is what was asked of the API.
type attempt struct {
	*http.Request
	detail *catalog.Detail
	isRead bool
}

const unknownOutcome = "The outcome is unknown: the API may have carried this out, so check before repeating it."

// explain words an exchange that ended in an error or an error status.
func (c *call) explain(ctx context.Context, err error, answer response.Answer, a attempt) error {
	if answer.Status != 0 && answer.Status/100 != 2 {
		message := http.StatusText(answer.Status)
		if answer.Text != "" {
			message = answer.Message()
		}
		return &failure{fmt.Sprint("HTTP ", answer.Status), c.clip(message), c.statusAdvice(answer, a)}
	}
	lost, isLost := errors.AsType[*upstream.ConnectionError](err)
	f := &failure{kind: "Error", message: c.clip(err.Error())}
	switch {
	case ctx.Err() != nil:
		f = word(context.Cause(ctx))
	case isLost || errors.Is(err, io.ErrUnexpectedEOF):
		f.kind = "Connection failed"
		if errors.Is(err, io.EOF) {
			f.message = "the API closed the connection without an answer"
		}
	}
	switch {
	case answer.Kind == response.Streamed:
	case answer.Status == 0 && isLost && f.kind != "Timeout" && (a.isRead || lost.Unsent):
		f.advice = "Check that the API is running at " + a.URL.Scheme + "://" + a.URL.Host + "."
	case a.isRead:
	case isLost && lost.Unsent:
		f.advice = "Nothing was sent."
	case answer.Status != 0:
		f.advice = "The API reported success, so do not repeat the call without checking."
	default:
		f.advice = unknownOutcome
	}
	return f
}

func (c *call) statusAdvice(answer response.Answer, a attempt) string {
	wait, waits := upstream.RetryAfter(answer.Header)
	switch status := answer.Status; {
	case status < http.StatusBadRequest:
		return "The redirect to " + cmp.Or(answer.Header.Get("Location"), "nowhere") + " was not followed. If the API has moved, change the base URL."
	case status == http.StatusUnauthorized:
		return c.set.api.Advice(a.Request, a.detail.Security, c.forwarded)
	case status == http.StatusGatewayTimeout && !a.isRead, status == http.StatusBadGateway && !a.isRead:
		return unknownOutcome
	case waits:
		return "Try again in " + wait.Round(time.Second).String() + "."
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		return "Try again later."
	}
	return ""
}
