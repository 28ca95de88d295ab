package bridge

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"mime"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/compound"
)

// preview writes out what a call would send, for --dry-run and for approval.
func (c *call) preview(t *tool, values request.Values) (string, error) {
	if t.Parts == nil {
		return c.previewRequest(t, values)
	}
	var parts []string
	for _, part := range t.Parts {
		target := c.set.tools[part.Tool]
		if !target.served {
			continue
		}
		// What comes from another part's result is not known yet.
		arguments, unknown := compound.Arguments(part, values.Object(), nil)
		text := fmt.Sprintf("%s %s\narguments: %s\nwith $args: %s", target.Method, target.Path, part.Arguments, visible(c.mask(values.Object())))
		if unknown == nil {
			own, err := target.prepared().checker().Check(arguments)
			if err == nil {
				text, err = c.previewRequest(target, own)
			}
			if err != nil {
				return "", fmt.Errorf("part %s: %w", part.Key, err)
			}
		}
		parts = append(parts, "# "+part.Key+"\n"+text)
	}
	return strings.Join(parts, "\n\n"), nil
}

func (c *call) previewRequest(t *tool, values request.Values) (string, error) {
	r, err := c.build(t, values)
	if err != nil {
		return "", err
	}
	c.set.api.Pretend(r, t.Detail().Security, c.forwarded)
	lines := []string{r.Method + " " + r.URL.String()}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		lines = append(lines, name+": "+strings.Join(r.Header[name], ", "))
	}
	_, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	boundary := parameters["boundary"]
	if r.Body != nil {
		body, _ := io.ReadAll(r.Body) // it is in memory
		lines = append(lines, "", readable(string(body), boundary))
	}
	text := strings.Join(lines, "\n")
	if boundary != "" {
		text = strings.ReplaceAll(text, boundary, "BOUNDARY") // it is drawn anew for each request
	}
	return visible(c.mask(text)), nil
}

// readable replaces a binary body, or each binary part of one, by its size and hash.
func readable(body, boundary string) string {
	if boundary == "" {
		if utf8.ValidString(body) && !strings.Contains(body, "\x00") {
			return body
		}
		return fmt.Sprintf("(%d bytes) SHA-256 %x", len(body), sha256.Sum256([]byte(body)))
	}
	parts := strings.Split(body, "\r\n--"+boundary)
	for i, part := range parts {
		if head, content, ok := strings.Cut(part, "\r\n\r\n"); ok {
			parts[i] = head + "\r\n\r\n" + readable(content, "")
		}
	}
	return strings.Join(parts, "\r\n--"+boundary)
}

// visible spells out the characters with which text could hide or reorder
// itself on a screen.
func visible(text string) string {
	var b strings.Builder
	for i, r := range text {
		if r == '\n' || r == '\t' || strings.HasPrefix(text[i:], "\r\n") || !unicode.In(r, unicode.Cc, unicode.Cf) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}
