package doctor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

const (
	// maxAlike is how many findings on one topic are shown one by one, if there is room.
	maxAlike = 3
	// listWidth is about how many characters a list of names may take.
	listWidth = 100
)

// Lines words the findings in about as many lines as there is room for, by grouping those
// that are alike.
func Lines(findings []Finding, room int) []string {
	lines := linesOf(grouped(findings, maxAlike))
	if len(lines) > room {
		return linesOf(grouped(findings, 1))
	}
	return lines
}

// AllLines words every finding in full.
func AllLines(findings []Finding) []string { return linesOf(findings) }

// linesOf gives advice once, after the last of a run of findings that share it.
func linesOf(findings []Finding) []string {
	var lines []string
	for i, f := range findings {
		if i+1 < len(findings) && findings[i+1].Advice == f.Advice {
			f.Advice = ""
		}
		lines = append(lines, strings.Split(f.String(), "\n")...)
	}
	return lines
}

func grouped(findings []Finding, most int) []Finding {
	subjects := map[string][]string{}
	for _, f := range findings {
		subjects[f.topic] = append(subjects[f.topic], f.subject)
	}
	var shown []Finding
	for _, f := range findings {
		alike := subjects[f.topic]
		switch {
		case f.topic == "" || len(alike) <= most:
			f.Message = cmp.Or(f.brief, f.Message)
		case slices.ContainsFunc(shown, func(other Finding) bool { return other.topic == f.topic }):
			continue
		default:
			f.Message = fmt.Sprintf("%d %s: %s", len(alike), f.topic, listed(alike, ", "))
			f.Advice = cmp.Or(f.groupAdvice, f.Advice)
		}
		shown = append(shown, f)
	}
	return shown
}

// listed names the first few, and counts the rest.
func listed(names []string, separator string) string {
	text := clip.Text(names[0], 2*listWidth)
	for i, name := range names[1:] {
		if len(text)+len(name) > listWidth {
			return fmt.Sprintf("%s and %d more", text, len(names)-1-i)
		}
		text += separator + name
	}
	return text
}

// Verdict sums the findings up in one sentence, and a second if one thing explains the faults.
func Verdict(findings []Finding) string {
	counts := map[Level]int{}
	var remedies []string
	for _, f := range findings {
		counts[f.Level]++
		if f.isCause {
			remedies = append(remedies, strings.TrimPrefix(f.Advice, "Try "))
		}
	}
	verdict := "ok, the bridge is healthy."
	switch {
	case counts[Broken] > 0:
		verdict = "broken, with " + counted(counts[Broken], "fault") + "."
	case counts[Warning] > 0:
		verdict = "ok, with " + counted(counts[Warning], "warning") + "."
	}
	if remedies != nil {
		verdict += " Try " + strings.Join(remedies, " ")
	}
	return verdict
}

// WithoutCauses keeps one API's remedies out of a verdict on several.
func WithoutCauses(findings []Finding) []Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		findings[i].isCause = false
	}
	return findings
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
