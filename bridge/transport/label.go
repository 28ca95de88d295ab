package transport

import (
	"bytes"
	"crypto/rand"
	"io"
	"net/http"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const sessionHeader = "Mcp-Session-Id"

// maxGreeting is far more than an initialize request takes.
const maxGreeting = 16 << 10

// labelClients answers the initialize of a wanted client with the session id
// NAME/RANDOM, unless its User-Agent names it already. The client repeats that id in
// each request, so every replica can tell who it is, and none stores anything.
func labelClients(next http.Handler, wanted func(name string) bool) http.Handler {
	if wanted == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := greetingName(r)
		if name != "" && wanted(name) && !strings.HasPrefix(r.UserAgent(), name+"/") {
			w.Header().Set(sessionHeader, name+"/"+rand.Text())
		}
		next.ServeHTTP(w, r)
	})
}

// greetingName returns the client's name if the request is an initialize. It leaves
// the body to be read again.
func greetingName(r *http.Request) string {
	if r.ContentLength > maxGreeting {
		return ""
	}
	// The next reader meets any error again, and reports it.
	start, _ := io.ReadAll(io.LimitReader(r.Body, maxGreeting))
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
	if !bytes.Contains(start, []byte(`"initialize"`)) {
		return ""
	}
	message := tree.Read(string(start))
	if message.Get("method").Str() != "initialize" {
		return ""
	}
	return message.Get("params", "clientInfo", "name").Str()
}
