package call

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// An Error is a call's failure. Tell one from another by Kind, never by its text.
type Error struct {
	Kind Kind
	// Status is set if Kind is HTTPStatus.
	Status int
	// Unsent is set if a connection failed before the request could leave.
	Unsent bool
	// MayBeDone is set if a write may have been carried out all the same.
	MayBeDone bool
	// Advice says what to do next, and Setting what the operator could change.
	Advice  string
	Setting catalog.Setting
	Err     error
}

// A Kind is a cause of failure.
type Kind string

// The kinds of error.
const (
	// Failed is any cause that has no kind of its own.
	Failed Kind = "failed"
	// Invalid is an unknown tool, or arguments that cannot be sent.
	Invalid Kind = "invalid"
	// Unapproved is a call to which no person has agreed, and AwaitsApproval one
	// that the client will repeat with their answer.
	Unapproved     Kind = "unapproved"
	AwaitsApproval Kind = "waiting"
	// NoCredential is a token that could not be fetched.
	NoCredential Kind = "credential"
	// HTTPStatus is an answer whose status is not a success.
	HTTPStatus Kind = "status"
	// Connection is one that was refused or broke, and Certificate one that
	// either side would not trust.
	Connection  Kind = "connection"
	Certificate Kind = "certificate"
	Timeout     Kind = "timeout"
	// Busy is a call that ended while it waited its turn in the bridge, and
	// RateLimited one that its caller's rate does not allow soon.
	Busy        Kind = "busy"
	RateLimited Kind = "rate"
)

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Heading is how the error's text begins. It quotes no argument and no answer.
func (e *Error) Heading() string {
	switch e.Kind {
	case HTTPStatus:
		return fmt.Sprint("HTTP ", e.Status)
	case Connection, Certificate:
		return "Connection failed"
	case Timeout:
		return "Timeout"
	case Busy:
		return "Bridge busy"
	case RateLimited:
		return "Rate limit"
	default:
		return "Error"
	}
}

// Errorf returns an error of this kind.
func (k Kind) Errorf(format string, args ...any) *Error { return k.Wrap(fmt.Errorf(format, args...)) }

// Wrap gives an error this kind.
func (k Kind) Wrap(err error) *Error {
	e := Classify(err)
	e.Kind = k
	return e
}

// TimeLimit returns the error for a limit that has passed, as in "no answer within 15s".
func TimeLimit(what string, limit time.Duration) *Error {
	return &Error{Kind: Timeout, Err: errors.New(what + " " + limit.String())}
}

// Classify returns any error as a new Error, which the caller may change.
func Classify(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		e := *known
		if err != error(known) { //nolint:errorlint // Only a wrapper has more to say.
			e.Err = err
		}
		return &e
	}
	e := &Error{Kind: Failed, Err: err}
	if errors.Is(err, context.DeadlineExceeded) {
		e.Kind = Timeout
	}
	if mendable, ok := errors.AsType[*catalog.SettingError](err); ok {
		e.Setting = mendable.Setting
	}
	return e
}

// Advise returns the error with more advice.
func Advise(err error, advice string) *Error {
	e := Classify(err)
	e.Advice = strings.TrimSpace(e.Advice + " " + advice)
	return e
}
