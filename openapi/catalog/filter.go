package catalog

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A Filter chooses the tools to serve. A pattern is "tag:NAME", a path
// ("/pets/*"), a method ("DELETE"), both ("GET /pets/*"), or else a name. In
// each, * stands for any text and ? for one character.
type Filter struct {
	// Include, if not empty, serves only the tools that match one pattern.
	Include []string
	// Exclude wins over Include.
	Exclude  []string
	ReadOnly bool
}

// Apply returns the tools to serve, in order. An alias goes with its excluded
// tool. A compound stays only if it keeps all its writes and some part; the
// bridge fails each part whose tool is not in the result. A pattern that
// matches nothing is an error.
func (f Filter) Apply(c *Catalog) ([]*Tool, error) {
	included, err := matching(c, f.Include, SetInclude)
	if err != nil {
		return nil, err
	}
	excluded, err := matching(c, f.Exclude, SetExclude)
	if err != nil {
		return nil, err
	}
	var tools []*Tool
	var stranded error
	served := make(map[string]bool, len(c.Tools))
	for _, t := range c.Tools { // compounds come last
		if t.Hidden || excluded[t.Name] || excluded[t.AliasOf] || f.ReadOnly && !t.ReadOnly || len(f.Include) > 0 && !included[t.Name] {
			continue
		}
		var lost []string
		usable := true
		for _, part := range t.Parts {
			if !served[part.Tool] {
				lost = append(lost, part.Tool)
				usable = usable && !part.Write && t.Script == ""
			}
		}
		if lost != nil && (!usable || len(lost) == len(t.Parts)) {
			if slices.Contains(f.Include, t.Name) {
				stranded = SetInclude.Errorf("the included compound %s needs %s, which the filters hide", t.Name, strings.Join(lost, ", "))
			}
			continue
		}
		tools, served[t.Name] = append(tools, t), true
	}
	if stranded == nil && tools == nil && (len(f.Include)+len(f.Exclude) > 0 || f.ReadOnly) {
		return nil, f.leavesNothing(c)
	}
	return tools, stranded
}

func (f Filter) leavesNothing(c *Catalog) error {
	const problem = "the filters leave no tool to serve"
	reasons := onlyHidden(c, f.Include, SetInclude)
	if reasons == nil {
		return errors.New(problem)
	}
	return SetOverlay.Errorf("%s: %s", problem, strings.Join(reasons, "; "))
}

// Warnings names the patterns that have no effect, since all that they match is hidden.
func (f Filter) Warnings(c *Catalog) []string {
	return slices.Concat(onlyHidden(c, f.Include, SetInclude), onlyHidden(c, f.Exclude, SetExclude))
}

func onlyHidden(c *Catalog, patterns []string, setting Setting) []string {
	const maxNamed = 5
	var warnings []string
	for _, pattern := range patterns {
		matched, _ := matching(c, []string{pattern}, setting)
		isShown := func(t *Tool) bool { return matched[t.Name] && !t.Hidden }
		if len(matched) == 0 || slices.ContainsFunc(c.Tools, isShown) {
			continue
		}
		names := slices.Sorted(maps.Keys(matched))
		if len(names) > maxNamed {
			names = append(names[:maxNamed], "…")
		}
		warning := fmt.Sprintf("the %s pattern %q matches only hidden tools (%s)", setting, pattern, strings.Join(names, ", "))
		if setting == SetInclude {
			warning += ", which are served only if an overlay sets their x-mcp.hide to false"
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

func matching(c *Catalog, patterns []string, setting Setting) (map[string]bool, error) {
	names := map[string]bool{}
	for _, pattern := range patterns {
		matches, found := matcher(pattern), false
		for _, t := range c.Tools {
			if matches(t) {
				names[t.Name], found = true, true
			}
		}
		if found {
			continue
		}
		hashed := c.Find(strings.TrimPrefix(strings.TrimSpace(pattern), "name:"))
		if hashed == nil || strings.ContainsAny(pattern, "*?/") {
			return nil, setting.Errorf("the %s pattern %q matches no tool; a pattern is a name, tag:NAME, /path or METHOD, with * for any text", setting, pattern)
		}
		names[hashed.Name] = true
	}
	return names, nil
}

func matcher(pattern string) func(*Tool) bool {
	pattern = strings.TrimSpace(pattern)
	if method, path, ok := strings.Cut(pattern, " /"); ok && !strings.ContainsAny(method, " :") {
		byMethod, byPath := matcher("method:"+method), matcher("/"+path)
		return func(t *Tool) bool { return byMethod(t) && byPath(t) }
	}
	kind, rest, _ := strings.Cut(pattern, ":")
	switch {
	case slices.Contains([]string{"name", "tag", "path", "method"}, kind):
	case strings.HasPrefix(pattern, "/"):
		kind, rest = "path", pattern
	case slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "QUERY"}, pattern):
		kind, rest = "method", pattern
	default:
		kind, rest = "", pattern
	}
	expression := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(rest, "?")))
	glob := regexp.MustCompile("(?i)^" + expression + "$").MatchString
	return func(t *Tool) bool {
		switch kind {
		case "tag":
			return slices.ContainsFunc(t.Tags, glob)
		case "path":
			return t.Path != "" && glob(t.Path) || slices.ContainsFunc(t.OtherPaths, glob)
		case "method":
			return t.Method != "" && glob(t.Method)
		}
		return glob(t.Name)
	}
}
