package operation

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// largeUpload is the size from which an upload's progress is followed. A smaller
// one leaves with its headers in one write, which following would prevent.
const largeUpload = 64 << 10

// maxHidden is the most that a receiver's buffers are taken to hold.
const maxHidden = 8 << 20

// A watchdog ends an exchange that stays silent, or that moves for too long.
type watchdog struct {
	limits call.Limits
	// answerDue is when the first wait for an answer ends.
	answerDue time.Time
	// transfer is how long bytes may keep moving.
	transfer time.Duration
	cancel   context.CancelCauseFunc

	mu           sync.Mutex // An upload is read on another goroutine.
	quiet, whole *time.Timer
	patience     time.Duration
	silence      string
	// wholeDue is when whole fires.
	wholeDue time.Time
	paused   bool
}

func startWatchdog(ctx context.Context, caller *call.Caller, toolTimeout time.Duration) (context.Context, *watchdog) {
	limits, patience := caller.Limits, caller.Timeout(toolTimeout)
	// Only a time-out that someone has chosen extends a transfer.
	chosen := min(cmp.Or(limits.Timeout, toolTimeout), patience)
	w := &watchdog{
		limits:   limits,
		transfer: max(limits.StreamTimeout, chosen),
		patience: patience,
		silence:  "no answer within",
	}
	ctx, w.cancel = context.WithCancelCause(ctx)
	w.answerDue = time.Now().Add(w.patience)
	w.quiet = time.AfterFunc(w.patience, w.fireForSilence)
	return ctx, w
}

func (w *watchdog) fireForSilence() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cancel(call.TimeLimit(w.silence, w.patience))
}

// endAfter sets the limit that no movement extends, in place of any other.
func (w *watchdog) endAfter(limit time.Duration, what string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.whole != nil {
		w.whole.Stop()
	}
	w.wholeDue = time.Now().Add(limit)
	w.whole = time.AfterFunc(limit, func() { w.cancel(call.TimeLimit(what, limit)) })
}

// pause stops both clocks. On resuming, the silence starts anew.
func (w *watchdog) pause() (resume func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.paused = true
	w.quiet.Stop()
	wasRunning := w.whole != nil && w.whole.Stop()
	left := time.Until(w.wholeDue)
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.paused = false
		w.quiet.Reset(w.patience)
		if wasRunning {
			w.wholeDue = time.Now().Add(left)
			w.whole.Reset(left)
		}
	}
}

// moved starts the silence anew. The server's buffers can hide some MiB of an upload
// that it is still reading, so each of those that was sent allows one more silence.
func (w *watchdog) moved(sent int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.paused {
		return
	}
	hiddenMiB := float64(min(sent, maxHidden)) / (1 << 20)
	w.quiet.Reset(w.patience + time.Duration(hiddenMiB*float64(w.patience)))
}

func (w *watchdog) watchUpload(r *http.Request) {
	open := r.GetBody
	if r.ContentLength < largeUpload || open == nil {
		return
	}
	r.Body = &watched{ReadCloser: r.Body, watchdog: w, isUpload: true}
	r.GetBody = func() (io.ReadCloser, error) {
		body, err := open()
		return &watched{ReadCloser: body, watchdog: w, isUpload: true}, err
	}
	w.endAfter(max(w.transfer, w.patience), "the upload was not answered within")
}

func (w *watchdog) watchBody(r *http.Response, isStream bool) {
	if r.Body == http.NoBody {
		return
	}
	r.Body = &watched{ReadCloser: r.Body, watchdog: w}
	if isStream {
		w.allowSilence(w.limits.StreamIdle, "the stream was silent for")
		w.endAfter(w.limits.StreamTimeout, "the stream did not end within")
		return
	}
	w.allowSilence(w.patience, "the answer was silent for")
	w.endAfter(w.transfer, "the answer did not end within")
}

func (w *watchdog) allowSilence(patience time.Duration, what string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.patience, w.silence = patience, what
	w.quiet.Reset(patience)
}

func (w *watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.quiet.Stop()
	if w.whole != nil {
		w.whole.Stop()
	}
	w.cancel(nil)
}

// watched reports any bytes, so that a stream's pings count as life.
type watched struct {
	io.ReadCloser
	watchdog *watchdog
	isUpload bool
	sent     int
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	if w.isUpload {
		w.sent += n
	}
	if n > 0 && err == nil {
		w.watchdog.moved(w.sent)
	}
	return n, err
}
