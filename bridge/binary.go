package bridge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
)

// Clients refuse images and audio past the first size. Past the second, other
// bytes cost a model more than they tell it.
const (
	maxMedia    = 3_750_000
	maxEmbedded = 16 << 10
)

// presentBinary passes on what a model can take in, and keeps the rest.
func (c *call) presentBinary(t *tool, answer response.Answer) Result {
	notes, _ := c.maskNotes(answer.Notes)
	kind, _, _ := strings.Cut(answer.MediaType, "/")
	viewable := kind == "audio" || slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, answer.MediaType)
	if viewable && len(answer.Data) <= maxMedia {
		return Result{Data: answer.Data, MediaType: answer.MediaType, Notes: notes}
	}
	result := Result{Text: c.mask(c.keep(t, answer)), Notes: notes}
	if c.embeds(answer) {
		result.Data, result.MediaType = answer.Data, answer.MediaType
	}
	return result
}

func (c *call) embeds(answer response.Answer) bool {
	return c.files == nil && len(answer.Data) <= min(maxEmbedded, c.limits.MaxChars/2) && !c.holdsSecret(answer.Data)
}

// keep saves a binary answer if it can, and describes it.
func (c *call) keep(t *tool, answer response.Answer) string {
	what := fmt.Sprintf("%s, %d bytes", answer.MediaType, len(answer.Data))
	if c.files == nil {
		return what + ". Start the bridge with --files DIR to have such answers saved."
	}
	path, err := answer.Save(c.files, t.Name)
	if err != nil {
		return what + ", which could not be saved: " + err.Error()
	}
	return what + ", saved as " + path
}
