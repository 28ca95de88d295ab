package validate

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// union reports the problems of the branch that the caller most likely meant.
func (c *checker) union(branches []*jsonschema.Schema, v gjson.Result, path string) string {
	var closest []Problem
	var wanted []string
	// tags gathers the branches' values for the key that tells them apart.
	var tag string
	var tags jsonschema.Schema
	// A branch that takes the value as it is comes before one that changes it.
	for _, mend := range slices.Compact([]bool{false, c.Mend}) {
		closest, wanted, tags.Enum = nil, nil, nil
		for _, branch := range branches {
			raw, problems := c.try(branch, v, path, mend)
			if problems == nil {
				return raw
			}
			branch = branch.Resolve()
			key := wrongTag(branch, v)
			switch {
			case problems[0].Path == path && (!allows(branch, v) || branch.Enum != nil):
				wanted = append(wanted, expected(branch))
			case key != "" && (tag == "" || key == tag):
				tag = key
				tags.Enum = append(tags.Enum, branch.Properties[key].Enum...)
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
	case tags.Enum != nil:
		c.scalar(&tags, v.Get(gjson.Escape(tag)), below(path, ".", tag))
	default:
		c.fail(path, "must be %s, not %s", strings.Join(slices.Compact(wanted), " or "), show(v))
	}
	return v.Raw
}

// wrongTag returns a key that the schema fixes to one value and v gives another.
func wrongTag(s *jsonschema.Schema, v gjson.Result) string {
	for key, member := range v.ForEach {
		property := s.Properties[key.Str]
		if property != nil && len(property.Enum) == 1 && !property.Lists(member.Raw) {
			return key.Str
		}
	}
	return ""
}
