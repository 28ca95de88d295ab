package catalog

import (
	"slices"
	"strings"
)

// Find returns the tool with this name, or else the one whose hash the name ends
// in, as a name that was shortened in another way does. It may return nil.
func (c *Catalog) Find(name string) *Tool {
	named := c.Tool(name)
	if named != nil {
		return named
	}
	words := strings.Split(name, "_")
	hash := words[len(words)-1]
	if len(words) < 2 || hash == "" {
		return nil
	}
	// Hashes are short, so the words tell apart the tools that share one.
	var found *Tool
	most := 0
	for _, t := range c.Tools {
		if t.Hash != hash {
			continue
		}
		shared := sharedWords(words, t)
		if shared > most {
			found, most = t, shared
		} else if shared == most {
			found = nil
		}
	}
	return found
}

func sharedWords(words []string, t *Tool) int {
	own := strings.Split(t.Name, "_")
	shared := 0
	for _, word := range words {
		if slices.Contains(own, word) {
			shared++
		}
	}
	return shared
}
