package schema

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Longer defaults, examples and quoted patterns cost more than they teach.
const (
	maxSample  = 80
	maxPattern = 400
)

func (s *Schema) readLimits(c *Converter, parts []*tree.Node) {
	c.fuel -= len(first(parts, "enum").Items())
	hasEnum := s.readEnum(parts)
	if s.Allows("integer") || s.Allows("number") {
		s.readBound(parts, "minimum", "exclusiveMinimum")
		s.readBound(parts, "maximum", "exclusiveMaximum")
		if step := number(first(parts, "multipleOf")); float(step) > 0 {
			s.Set("multipleOf", step)
		}
	}
	if s.Allows("string") && !hasEnum {
		s.readCounts(parts, "minLength", "maxLength")
		s.readPattern(first(parts, "pattern").Str())
	}
	if s.Allows("array") {
		s.readCounts(parts, "minItems", "maxItems")
		if first(parts, "uniqueItems").True() {
			s.Set("uniqueItems", tree.Raw("true"))
		}
	}
	if s.Allows("object") {
		s.readCounts(parts, "minProperties", "maxProperties")
	}
}

func (s *Schema) readSamples(parts []*tree.Node) {
	if value := s.fit(first(parts, "default")); value.Kind() > tree.Null && len(value.JSON()) <= maxSample && string(value.JSON()) != `""` {
		s.Set("default", value)
	}
	example := first(parts, "example")
	if list := first(parts, "examples").Items(); example == nil && len(list) > 0 {
		example = list[0].Value
	}
	s.SetExample(example)
}

// SetExample keeps an example where it shows the form of a free string.
func (s *Schema) SetExample(example *tree.Node) {
	text := example.Str()
	if !s.Is("string") || example.Kind() != tree.String || text == "" || text == "string" || len(text) > maxSample || strings.Contains(s.Description, text) {
		return
	}
	if !s.has("enum") && !s.has("default") && !wellKnown(s.Format) {
		s.Set("examples", tree.NewArray(example))
	}
}

func (s *Schema) has(keyword string) bool { return s.Keyword(keyword) != nil }

func wellKnown(format string) bool {
	return slices.Contains([]string{"date", "date-time", "uuid", "email", "uri", "url"}, format)
}

func (s *Schema) readEnum(parts []*tree.Node) bool {
	values := first(parts, "enum").Items()
	if only := first(parts, "const"); only != nil {
		values = []tree.Member{{Value: only}}
	}
	// Swagger's authors put the items' list on the array.
	if s.Is("array") && s.Items != nil && len(values) > 0 && values[0].Value.Kind() != tree.Array {
		if items := s.Items.Copy(); !items.has("enum") && items.SetEnum(values) {
			s.Items = items
		}
		return false
	}
	// Azure marks the lists that are mere suggestions.
	if len(values) == 0 || !first(parts, "x-ms-enum").Get("modelAsString").True() && s.SetEnum(values) {
		return len(values) > 0
	}
	if known := strings.Join(first(parts, "enum").Strings(), ", "); strings.Trim(known, ", ") != "" {
		s.Description = strings.TrimSpace(s.Description + " Known values: " + clip.Prose(known, maxDescription))
	}
	return false
}

// SetEnum lists each value once, and reports whether they make a list.
func (s *Schema) SetEnum(values []tree.Member) bool {
	enum, seen := tree.NewArray(), map[string]bool{}
	for _, item := range values {
		value := s.fit(item.Value)
		if value.Kind() == tree.Null {
			s.Nullable = true
			continue
		}
		if value == nil { // the list and the type disagree, so neither is trusted
			return false
		}
		key := string(value.JSON())
		if value.Kind() == tree.Number && len(key) < 16 {
			key = strconv.FormatFloat(float(value), 'g', -1, 64)
		} else if value.Kind() == tree.String {
			key = `"` + value.Str()
		}
		if !seen[key] {
			seen[key] = true
			enum.Append(value)
		}
	}
	if len(seen) > 0 {
		s.Set("enum", enum)
	}
	return len(seen) > 0
}

// fit returns a literal as the schema's type, or nil if it is no such value.
func (s *Schema) fit(n *tree.Node) *tree.Node {
	numeric := s.Allows("number") || s.Allows("integer")
	switch kind := n.Kind(); {
	case kind <= tree.Null,
		kind == tree.String && s.Allows("string"), kind == tree.Number && numeric, kind == tree.Bool && s.Allows("boolean"),
		kind == tree.Array && s.Allows("array"), kind == tree.Object && s.Allows("object"):
		// A repeated key or half a surrogate pair could cost a client its whole list.
		if kind < tree.String || jsontext.Value(n.JSON()).IsValid() {
			return n
		}
	case kind < tree.String && s.Allows("string"):
		return tree.Text(n.Str())
	case kind == tree.String && s.Allows("boolean") && (n.Str() == "true" || n.Str() == "false"):
		return tree.Raw(n.Str())
	case numeric:
		return number(n)
	}
	return nil
}

// number reads a number that may have been quoted or spelled as YAML allows.
func number(n *tree.Node) *tree.Node {
	if tree.IsNumber(n.Str()) {
		return tree.Raw(n.Str())
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(n.Str(), "_", ""), 64)
	if text := strconv.FormatFloat(f, 'f', -1, 64); err == nil && tree.IsNumber(text) {
		return tree.Raw(text)
	}
	return nil
}

func float(n *tree.Node) float64 {
	f, _ := strconv.ParseFloat(n.Str(), 64)
	return f
}

// typeLimit reports a bound that only repeats the range of a machine type.
func typeLimit(n *tree.Node) bool {
	size := max(float(n), -float(n))
	return size == 1<<31-1 || size == 1<<31 || size >= 1<<53-1
}

func (s *Schema) readBound(parts []*tree.Node, inclusive, exclusive string) {
	closed, open := number(first(parts, inclusive)), number(first(parts, exclusive))
	// In OpenAPI 3.0, a flag opens the bound that it stands beside.
	if slices.ContainsFunc(parts, func(n *tree.Node) bool { return n.Get(exclusive).True() && n.Get(inclusive) == first(parts, inclusive) }) {
		closed, open = nil, closed
	}
	if !typeLimit(closed) {
		s.Set(inclusive, closed)
	}
	if !typeLimit(open) {
		s.Set(exclusive, open)
	}
}

func (s *Schema) readCounts(parts []*tree.Node, keys ...string) {
	for _, key := range keys {
		if n := number(first(parts, key)); float(n) >= 1 && !typeLimit(n) {
			s.Set(key, tree.Raw(strconv.Itoa(int(float(n)))))
		}
	}
}

// goOnly finds syntax that Go reads and JavaScript refuses or reads otherwise.
var goOnly = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\\])(?:\\[AzQ]|\(\?[imsUP-]|\[:[a-z]+:\]|\[\^\])`)
})

// readPattern moves a pattern that we cannot check into the description,
// since a client that cannot compile it may drop the tool.
func (s *Schema) readPattern(pattern string) {
	if slices.Contains([]string{"", ".*", "^.*$", `[\s\S]*`}, pattern) || len(pattern) > maxPattern {
		return
	}
	literal := strings.HasPrefix(pattern, "/") && strings.HasSuffix(strings.TrimRight(pattern, "gimsu"), "/")
	if _, err := syntax.Parse(pattern, syntax.Perl); err == nil && !literal && !goOnly().MatchString(pattern) {
		s.Set("pattern", tree.Text(pattern))
	} else if len(pattern) <= maxSample {
		s.Description = strings.TrimSpace(cmp.Or(s.Description, s.title) + " Pattern: " + pattern)
	}
}
