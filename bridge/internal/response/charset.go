package response

import (
	"bytes"
	"cmp"
	"mime"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// charset returns the one in the Content-Type, or "" for UTF-8.
func (a reader) charset() string {
	contentType := a.Header.Get("Content-Type")
	if _, rest, _ := strings.Cut(contentType, ";"); rest == "" || strings.EqualFold(strings.TrimSpace(rest), "charset=utf-8") {
		return ""
	}
	_, parameters, _ := mime.ParseMediaType(contentType)
	if charset := strings.ToLower(parameters["charset"]); charset != "utf-8" && charset != "utf8" && charset != "binary" {
		return charset
	}
	return ""
}

var ownCharset = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(?:\?xml[^>]*encoding|meta[^>]*charset)\s*=\s*["']?([\w-]+)`)
})

// decode converts the body to UTF-8 from the charset that its header declares,
// or else its own XML or HTML.
func (a reader) decode(data []byte) []byte {
	charset := a.charset()
	if charset == "" {
		if utf8.Valid(data) {
			return bytes.TrimPrefix(data, []byte("\uFEFF"))
		}
		if match := ownCharset().FindSubmatch(data[:min(len(data), 1024)]); match != nil {
			charset = string(match[1])
		}
	}
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		encoding = unicode.UTF8
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	// After a UTF-8 byte order mark, bytes pass unchecked.
	if data = bytes.ToValidUTF8(data, []byte("\uFFFD")); bytes.ContainsRune(data, utf8.RuneError) {
		a.Doubt = "has bytes that could not be read"
		a.Notef("Bytes that are not valid %s are shown as \uFFFD.", cmp.Or(charset, "utf-8"))
	}
	return data
}
