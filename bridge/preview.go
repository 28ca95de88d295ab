package bridge

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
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
		text := fmt.Sprintf("%s %s\narguments: %s\nwith $args: %s", target.Method, target.Path, part.Arguments, c.mask(values.Object()))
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
	if r.Body != nil {
		body, _ := io.ReadAll(r.Body) // it is in memory
		lines = append(lines, "", readable(string(body)))
	}
	return c.mask(strings.Join(lines, "\n")), nil
}

// readable replaces a binary body, or each binary part of one, by its size.
func readable(body string) string {
	parts := strings.Split(body, "\r\n--")
	for i, part := range parts {
		if head, content, ok := strings.Cut(part, "\r\n\r\n"); ok && utf8.ValidString(head) && !utf8.ValidString(content) {
			parts[i] = fmt.Sprintf("%s\r\n\r\n(%d bytes)", head, len(content))
		} else if !utf8.ValidString(part) {
			parts[i] = fmt.Sprintf("(%d bytes)", len(part))
		}
	}
	return strings.Join(parts, "\r\n--")
}
