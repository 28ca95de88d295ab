package validate

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// union reports the problems of the branch that the caller most likely meant.
func (c *checker) union(branches []*Schema, v gjson.Result, path string) string {
	var closest []Problem
	var expected []string
	// tags gathers the branches' values for the key that tells them apart.
	var tag string
	var tags Schema
	// A branch that takes the value as it is comes before one that changes it.
	for _, mend := range slices.Compact([]bool{false, c.mend}) {
		closest, expected, tags.enum = nil, nil, nil
		for _, branch := range branches {
			raw, problems := c.try(branch, v, path, mend)
			if problems == nil {
				return raw
			}
			for branch.ref != nil && branch.ref.ref == nil {
				branch = branch.ref
			}
			switch key := branch.wrongTag(v); {
			case problems[0].Path == path && (!branch.allows(v) || branch.enum != nil):
				expected = append(expected, branch.expected())
			case key != "" && (tag == "" || key == tag):
				tag, tags.enum = key, append(tags.enum, branch.properties[key].enum...)
			case closest == nil || len(problems) < len(closest):
				closest = problems
			}
		}
	}
	switch {
	case closest != nil:
		for _, p := range closest {
			c.fail(p.Path, "%s", p.Message)
		}
	case tags.enum != nil:
		c.scalar(&tags, v.Get(gjson.Escape(tag)), below(path, ".", tag))
	default:
		c.fail(path, "must be %s, not %s", strings.Join(slices.Compact(expected), " or "), show(v))
	}
	return v.Raw
}

// wrongTag returns a key that the schema fixes to one value and v gives another.
func (s *Schema) wrongTag(v gjson.Result) string {
	for key, member := range v.ForEach {
		if p := s.properties[key.Str]; p != nil && len(p.enum) == 1 && !p.lists(member) {
			return key.Str
		}
	}
	return ""
}
