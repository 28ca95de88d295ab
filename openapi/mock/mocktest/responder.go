package mocktest

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/jarcoal/httpmock"

	"github.com/logosmcp/logos-mcp/openapi/mock/internal/sse"
)

// Fault answers with the status and {"detail": detail}. For a connection that
// fails, use httpmock.NewErrorResponder.
func Fault(status int, detail string) httpmock.Responder {
	return func(*http.Request) (*http.Response, error) {
		return httpmock.NewJsonResponse(status, map[string]string{"detail": detail})
	}
}

// An Event is one server-sent event. Its Name may be empty.
type Event struct {
	Name, Data string
	// After is the pause before the event. A long one stalls the stream.
	After time.Duration
}

// Stream answers with an event stream. Each event can be read as soon as it is
// due, and the stream stops when the request is cancelled or its body closed.
func Stream(events ...Event) httpmock.Responder {
	return func(r *http.Request) (*http.Response, error) {
		ctx, cancel := context.WithCancel(r.Context())
		reader, writer := io.Pipe()
		stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
		go func() {
			defer cancel()
			for _, event := range events {
				select {
				case <-time.After(event.After):
					_, _ = io.WriteString(writer, sse.Frame(event.Name, event.Data)) // fails only once ctx is done
				case <-ctx.Done():
					return
				}
			}
			if stop() {
				writer.Close()
			}
		}()
		response := httpmock.NewStringResponse(http.StatusOK, "")
		response.Header.Set("Content-Type", "text/event-stream")
		response.Body, response.ContentLength = body{reader, cancel}, -1
		return response, nil
	}
}

type body struct {
	io.Reader
	cancel context.CancelFunc
}

func (b body) Close() error {
	b.cancel()
	return nil
}
