package validate

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// A Problem is one way in which a value does not fit.
type Problem struct {
	// Path leads to the value, as in "items[2].size".
	Path    string
	Message string
}

func (p Problem) String() string { return p.Path + ": " + p.Message }

// Check returns every problem with a valid JSON value, which path names. A nil
// schema allows anything.
func (s *Schema) Check(value, path string) []Problem {
	_, problems := s.Run(value, path, Leniency{})
	return problems
}

// Mend is Check, except that a number, boolean, array or object inside a
// string is unwrapped where the schema allows no string. It returns the value
// with those changes and no others.
func (s *Schema) Mend(value, path string) (string, []Problem) {
	return s.Run(value, path, Leniency{Mend: true})
}

// A Leniency says what a check lets pass.
type Leniency struct {
	// Mend unwraps values as the method Mend does.
	Mend bool
	// MendUntyped also unwraps an object or array that a schema describes without
	// naming a type, although the string is valid there.
	MendUntyped bool
	// Partial requires no key and allows null, as a merge patch does.
	Partial bool
	// Accepts, if set, reports values that fit any schema.
	Accepts func(gjson.Result) bool
}

// Run checks a value, and returns it as mended.
func (s *Schema) Run(value, path string, leniency Leniency) (string, []Problem) {
	// Unions of references can multiply the work without end. Past this much,
	// what references name is left to the API.
	c := checker{Leniency: leniency, fuel: 1<<20 + 256*len(value)}
	return c.value(s.model(), gjson.Parse(value), path), c.problems
}

// Bounds on what one hostile or hopeless value can cost.
const (
	maxProblems = 50
	maxDepth    = 400
	maxPath     = 200
)

type checker struct {
	Leniency
	fuel, depth int
	problems    []Problem
}

func (c *checker) fail(path, format string, a ...any) {
	if len(c.problems) < maxProblems {
		c.problems = append(c.problems, Problem{Path: path, Message: fmt.Sprintf(format, a...)})
	}
}

// value checks v and returns its JSON, mended.
func (c *checker) value(s *jsonschema.Schema, v gjson.Result, path string) string {
	c.fuel -= 16 + len(v.Raw)
	if s == nil || len(c.problems) >= maxProblems {
		return v.Raw
	}
	if c.Partial && v.Type == gjson.Null || c.Accepts != nil && c.Accepts(v) {
		return v.Raw
	}
	c.depth++
	defer func() { c.depth-- }()
	if s.Ref != nil && c.fuel > 0 && c.depth < maxDepth {
		v = gjson.Parse(c.value(s.Ref, v, path))
	}
	if c.Mend && c.MendUntyped && s.Types == nil {
		v = unwrapDescribed(s, v)
	}
	if !allows(s, v) {
		inner, ok := unwrap(v)
		if !c.Mend || !ok || !allows(s, inner) {
			c.fail(path, "must be %s, not %s", expected(s), show(v))
			return v.Raw
		}
		v = inner
	}
	c.scalar(s, v, path)
	raw := v.Raw
	if v.IsObject() {
		raw = c.object(s, v, path)
	} else if v.IsArray() {
		raw = c.array(s, v, path)
	}
	if s.Not != nil {
		_, problems := c.try(s.Not, v, path, false)
		if problems == nil {
			c.fail(path, "%s is not allowed", show(v))
		}
	}
	if s.AnyOf != nil {
		raw = c.union(s.AnyOf, gjson.Parse(raw), path)
	}
	return raw
}

// below extends a path, within a length that keeps the work linear.
func below(path, separator, step string) string {
	if len(path) > maxPath {
		path = "…" + strings.ToValidUTF8(path[len(path)-maxPath/2:], "")
	}
	if len(step) > maxPath {
		step = "(a long key)"
	}
	return path + separator + step
}

func unwrap(v gjson.Result) (gjson.Result, bool) {
	if v.Type != gjson.String || strings.Count(v.Str, "[")+strings.Count(v.Str, "{") > 1<<20 || !gjson.Valid(v.Str) {
		return v, false
	}
	inner := gjson.Parse(strings.TrimSpace(v.Str))
	return inner, inner.Type != gjson.String && inner.Type != gjson.Null
}

// unwrapDescribed unwraps an object or array that a schema without a type describes.
func unwrapDescribed(s *jsonschema.Schema, v gjson.Result) gjson.Result {
	if !s.Suggests("object") && !s.Suggests("array") {
		return v
	}
	inner, ok := unwrap(v)
	if ok && s.Suggests(typeOf(inner)) {
		return inner
	}
	return v
}

// try checks v without recording its problems.
func (c *checker) try(s *jsonschema.Schema, v gjson.Result, path string, mend bool) (string, []Problem) {
	trial := checker{Leniency: c.Leniency, fuel: c.fuel, depth: c.depth}
	trial.Mend = mend
	raw := trial.value(s, v, path)
	c.fuel = trial.fuel
	return raw, trial.problems
}

// A splicer rewrites the members of a container that changed, and only those.
type splicer struct {
	whole gjson.Result
	out   strings.Builder
	done  int
}

func (p *splicer) put(member gjson.Result, raw string) {
	if len(raw) == len(member.Raw) { // unwrapping always shortens
		return
	}
	start := member.Index - p.whole.Index
	p.out.WriteString(p.whole.Raw[p.done:start])
	p.out.WriteString(raw)
	p.done = start + len(member.Raw)
}

func (p *splicer) String() string {
	if p.done == 0 {
		return p.whole.Raw
	}
	return p.out.String() + p.whole.Raw[p.done:]
}

func (c *checker) object(s *jsonschema.Schema, v gjson.Result, path string) string {
	out, present := splicer{whole: v}, map[string]bool{}
	v.ForEach(func(key, member gjson.Result) bool {
		present[key.Str] = true
		schema := s.Property(key.Str)
		switch {
		case schema == nil, len(c.problems) >= maxProblems:
		case schema.Never:
			c.fail(below(path, ".", key.Str), "unknown key%s", Suggest(key.Str, s.Names))
		default:
			out.put(member, c.value(schema, member, below(path, ".", key.Str)))
		}
		return true
	})
	for _, name := range s.Required {
		if !present[name] && !c.Partial && len(c.problems) < maxProblems {
			c.fail(below(path, ".", name), "%s", (*Schema)(s.Property(name)).Missing())
		}
	}
	if !c.Partial {
		c.count(s, keys, len(present), path)
	}
	return out.String()
}

func (c *checker) array(s *jsonschema.Schema, v gjson.Result, path string) string {
	out, n, seen := splicer{whole: v}, 0, map[string]bool{}
	v.ForEach(func(_, item gjson.Result) bool {
		schema := s.Item(n)
		if schema != nil {
			out.put(item, c.value(schema, item, below(path, "[", strconv.Itoa(n)+"]")))
		}
		if s.Unique {
			if seen[item.Raw] {
				c.fail(path, "holds %s twice", show(item))
			}
			seen[item.Raw] = true
		}
		n++
		return true
	})
	c.count(s, items, n, path)
	return out.String()
}
