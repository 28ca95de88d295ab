package bridge

import (
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

func (c *call) knownSecrets() upstream.Secrets {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.secrets
}

func (c *call) mask(text string) string { return c.knownSecrets().Mask(text) }

// holdsSecret is for bytes, which cannot be masked without spoiling them.
func (c *call) holdsSecret(data []byte) bool {
	text := string(data)
	return c.mask(text) != text
}

// learn adds secrets that only this call has.
func (c *call) learn(values ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.secrets = c.secrets.With(values...)
}

// maskNotes also reports whether it changed any.
func (c *call) maskNotes(notes []string) (masked []string, changed bool) {
	for _, note := range notes {
		safe := c.mask(note)
		masked, changed = append(masked, clip.Text(safe, maxMessage)), changed || safe != note
	}
	return masked, changed
}

func (c *call) maskAnswer(answer response.Answer) (text string, notes []string) {
	text = c.mask(answer.Text)
	notes, changed := c.maskNotes(answer.Notes)
	if changed || text != answer.Text {
		notes = append(notes, maskedNote)
	}
	return text, notes
}

// clip masks first, since a cut could leave half a secret.
func (c *call) clip(message string) string { return clip.Text(c.mask(message), maxMessage) }
