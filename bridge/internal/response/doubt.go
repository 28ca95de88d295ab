package response

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/paging"
)

// doubtAbout says what a response's head shows its body to lack, if anything.
func doubtAbout(r *http.Response) string {
	if r.StatusCode == http.StatusAccepted {
		return "is of work that is only accepted"
	}
	hasCursor := cmp.Or(r.Header.Get("X-Next-Page"), r.Header.Get("X-Next-Cursor"), r.Header.Get("X-Ms-Continuation")) != ""
	if hasCursor || paging.NextLink(r.Header) != "" || isPartOfRange(r.Header.Get("Content-Range")) {
		return "is one page of several"
	}
	return ""
}

// isPartOfRange reads "0-1/900" and "items 0-1/900".
func isPartOfRange(contentRange string) bool {
	var first, last, total int
	_, err := fmt.Sscanf(strings.TrimLeftFunc(contentRange, func(r rune) bool { return !unicode.IsDigit(r) }), "%d-%d/%d", &first, &last, &total)
	return err == nil && last-first+1 < total
}
