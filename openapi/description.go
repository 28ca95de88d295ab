package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
)

func (c *compiler) description(op *operation) string {
	if op.extension.Description != "" {
		return op.extension.Description
	}
	summary, text := op.summary(), schema.Tidy(c.withoutBoilerplate(op.tool.Text))
	switch {
	case text == "":
		text = cmp.Or(summary, op.String())
	case !schema.Repeats(summary, op.tool.Name) && !says(schema.FirstSentence(text), summary):
		text = summary + ". " + text
	}
	if op.tool.Deprecated {
		return schema.MarkDeprecated(text)
	}
	return text
}

// says reports whether the text holds every telling word of the summary.
func says(text, summary string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(summary)), func(word string) bool {
		return !isFiller(word) && !strings.Contains(text, word)
	})
}

// minRepeats is how many operations must share a paragraph of boilerplate.
const minRepeats = 5

var codeSpan = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\\s*`[^`]*`") })

// boilerplate returns a paragraph's wording without its code spans, if it is
// about what the bridge settles and the model cannot: credentials and the
// Accept header. Repetition alone is not enough, since a warning or a filter's
// syntax repeats too.
func boilerplate(paragraph string) string {
	lower := strings.ToLower(paragraph)
	for _, topic := range []string{"oauth", "access token", "jwt", "required scope", "token scope", "media type", "`application/"} {
		if strings.Contains(lower, topic) {
			return codeSpan().ReplaceAllString(strings.TrimSpace(lower), "")
		}
	}
	return ""
}

func paragraphs(text string) []string {
	text = clip.Prose(strings.TrimSpace(text), schema.MaxSource)
	return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n")
}

func countBoilerplate(operations []*operation) map[string]int {
	counts := map[string]int{}
	for _, op := range operations {
		for _, paragraph := range paragraphs(op.tool.Text)[1:] {
			counts[boilerplate(paragraph)]++
		}
	}
	return counts
}

// withoutBoilerplate always keeps the first paragraph. A list on the same topic
// goes with the paragraph that led into it.
func (c *compiler) withoutBoilerplate(text string) string {
	all := paragraphs(text)
	kept, dropped := all[:1], false
	for _, paragraph := range all[1:] {
		wording := boilerplate(paragraph)
		dropped = wording != "" && (dropped && strings.HasPrefix(wording, "-") || c.repeats()[wording] >= minRepeats)
		if !dropped {
			kept = append(kept, paragraph)
		}
	}
	return strings.Join(kept, "\n\n")
}

// plumbing lists the parameters that Google's and AWS's documents put on every
// operation, for signatures, browsers and quotas. The first of each list tells
// that the others are meant so.
var plumbing = [][]string{
	{"$.xgafv", "access_token", "oauth_token", "callback", "prettyPrint", "quotaUser", "upload_protocol"},
	{"X-Amz-SignedHeaders", "X-Amz-Algorithm", "X-Amz-Content-Sha256", "X-Amz-Credential", "X-Amz-Date", "X-Amz-Security-Token", "X-Amz-Signature"},
}

// unlistPlumbing does nothing where the schema of a body's other fields would
// then apply to the unlisted names.
func (in *input) unlistPlumbing() {
	for _, names := range plumbing {
		if in.other != nil || !slices.ContainsFunc(in.arguments, func(a argument) bool { return a.Wire == names[0] }) {
			continue
		}
		for i, a := range in.arguments {
			if !a.Required && slices.Contains(names, a.Wire) {
				in.arguments[i].unlisted = true
			}
		}
	}
}
