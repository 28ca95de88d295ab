// Package preview writes out what a call would send, for a dry run and for approval.
package preview

import (
	"context"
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

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/compound"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Previewer shows the calls of one API.
type Previewer struct {
	API *upstream.Client
	// Prepare takes a call through the stages that send nothing.
	Prepare   call.Handler
	Compounds compound.Runner
	Serves    func(name string) bool
}

// Anew prepares a copy of a call, reading its files again, and returns its Text.
func (p Previewer) Anew(ctx context.Context, c *call.Call) (string, error) {
	fresh := &call.Call{Name: c.Name, Arguments: c.Arguments, Caller: c.Caller, Role: c.Role}
	if _, err := p.Prepare(ctx, fresh); err != nil {
		return "", err
	}
	return p.Text(ctx, fresh)
}

// Text returns the requests of a prepared call, with secrets masked.
func (p Previewer) Text(ctx context.Context, c *call.Call) (string, error) {
	if c.Request != nil {
		return p.request(c)
	}
	if c.Tool.Script != "" {
		return "", call.Invalid.Errorf("%s is a script, whose requests are not known until it runs", c.Tool.Name)
	}
	var texts []string
	for _, part := range c.Tool.Parts {
		if !p.Serves(part.Tool) {
			continue
		}
		text, err := p.part(ctx, c, part)
		if err != nil {
			return "", fmt.Errorf("part %s: %w", part.Key, err)
		}
		texts = append(texts, "# "+part.Key+"\n"+text)
	}
	return strings.Join(texts, "\n\n"), nil
}

func (p Previewer) part(ctx context.Context, c *call.Call, part catalog.Part) (string, error) {
	// What comes from another part's result is not known yet.
	if part.After != nil {
		text := fmt.Sprintf("%s\narguments: %s\nwith $args: ", p.Compounds.Tool(part.Tool).Route(), part.Arguments)
		return text + visible(c.Caller.Secrets().Mask(c.Values.Object().String())), nil
	}
	child, err := p.Compounds.CallFor(c, part, nil)
	if err != nil {
		return "", err
	}
	return p.Anew(ctx, child)
}

func (p Previewer) request(c *call.Call) (string, error) {
	r := c.Request.Clone(c.Request.Context())
	if err := p.API.Pretend(r, c.Tool.Detail().Security, c.Caller.Forwarded); err != nil {
		return "", err
	}
	lines := []string{r.Method + " " + r.URL.String()}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		lines = append(lines, name+": "+strings.Join(r.Header[name], ", "))
	}
	_, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	boundary := parameters["boundary"]
	if r.GetBody != nil {
		// The body is in memory, and the call still needs its own reader.
		reader, _ := r.GetBody()
		body, _ := io.ReadAll(reader)
		lines = append(lines, "", readable(string(body), boundary))
	}
	text := strings.Join(lines, "\n")
	if boundary != "" {
		text = strings.ReplaceAll(text, boundary, "BOUNDARY") // it is drawn anew for each request
	}
	return visible(c.Caller.Secrets().Mask(text)), nil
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
