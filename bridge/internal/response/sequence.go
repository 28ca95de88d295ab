package response

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// isSequence reports JSON that is a run of values, even if only one or none came.
func (a reader) isSequence(r *http.Response, detail *catalog.Detail, data []byte) bool {
	if !HasContent(r) {
		return false
	}
	if namesSequence(r.Header.Get("Content-Type")) {
		return true
	}
	// An ordinary answer may be chunked and end in a newline too, so that alone proves nothing.
	looksLikeEvents := len(data) == 0 || bytes.HasPrefix(data, []byte("{")) && bytes.HasSuffix(data, []byte("\n"))
	if catalog.FormatOf(a.MediaType) != catalog.JSON || r.ContentLength >= 0 || !looksLikeEvents {
		return false
	}
	preferred, _, _ := strings.Cut(detail.Accept, ",")
	return detail.Watch || namesSequence(preferred) || asksToWatch(r.Request)
}

// namesSequence knows JSON Lines and its kin, and types such as application/json;stream=watch.
func namesSequence(mediaType string) bool {
	return catalog.FormatOf(mediaType) == catalog.JSONLines || catalog.IsWatch(mediaType)
}

func asksToWatch(r *http.Request) bool {
	isOn, _ := strconv.ParseBool(r.URL.Query().Get("watch"))
	return isOn && r.Method == http.MethodGet
}

// takeSequence makes an array the answer, if the data is a run of whole values.
func (a reader) takeSequence(data []byte) bool {
	array, _, err := leadingValues(string(a.decode(data)))
	if err != nil {
		return false
	}
	a.Form, a.Body = call.JSON, array
	return true
}
