package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Report is the outcome of a comparison, breaking changes first.
type Report struct {
	Breaking bool     `json:"breaking"`
	Changes  []Change `json:"changes"`
}

func newReport(changes []Change) Report {
	return Report{slices.ContainsFunc(changes, func(c Change) bool { return c.Breaking }), append([]Change{}, changes...)}
}

// String lists the changes in whole lines, under a heading for each sort.
func (r Report) String() string {
	lines := map[bool][]string{}
	for _, c := range r.Changes {
		lines[c.Breaking] = append(lines[c.Breaking], "  "+c.String()+"\n")
	}
	return cmp.Or(section("Breaking changes", lines[true])+section("Other changes", lines[false]), "No changes that affect the tools.\n")
}

func section(title string, lines []string) string {
	if lines == nil {
		return ""
	}
	return fmt.Sprintf("%s (%d):\n%s", title, len(lines), strings.Join(lines, ""))
}
