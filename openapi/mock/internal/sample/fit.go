package sample

import (
	"cmp"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// fits judges by the schema as it is written. A catalog's schemas will not do
// here: they allow more than their source, and an answer must allow for the
// strictest reader.
func (m *maker) fits(v *tree.Node, schemas ...*tree.Node) bool {
	return !slices.ContainsFunc(schemas, func(s *tree.Node) bool {
		if s.Kind() != tree.Object {
			return s.Kind() == tree.Bool && !s.True()
		}
		key := [2]*tree.Node{s, v}
		if _, known := m.verdicts[key]; !known {
			m.verdicts[key] = true // ends a schema that includes itself
			m.verdicts[key] = v.Kind() == tree.Null && nullable(s) ||
				m.fitsItself(v, s) && m.fitsMembers(v, s) && m.fitsItems(v, s) && m.fitsOthers(v, s)
		}
		return !m.verdicts[key]
	})
}

func nullable(s *tree.Node) bool { return s.Get("nullable").True() || s.Get("x-nullable").True() }

// fitsItself checks the keywords that hold no other schema.
func (m *maker) fitsItself(v, s *tree.Node) bool {
	// Typed clients take a schema with members or items for a container.
	if v.Kind() == tree.Null && s.Get("type") == nil && cmp.Or(s.Get("properties"), s.Get("additionalProperties"), s.Get("items")) != nil {
		return false
	}
	if m.plain[s] == nil {
		own := tree.NewObject()
		for _, key := range []string{"type", "enum", "const", "multipleOf", "uniqueItems", "minimum", "maximum", "exclusiveMinimum",
			"exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"} {
			own.Set(key, s.Get(key))
		}
		for open, closed := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
			if s.Get(open).True() { // OpenAPI 3.0's form
				own.Set(open, s.Get(closed))
			}
		}
		if pattern := s.Get("pattern"); pattern != nil {
			own.Set("pattern", tree.Text(goPattern(pattern.Str())))
		}
		m.plain[s] = validate.Compile(own.JSON())
	}
	return m.plain[s].Check(string(v.JSON()), "") == nil && hasFormat(v, s.Get("format").Str())
}

func (m *maker) fitsMembers(v, s *tree.Node) bool {
	if v.Kind() != tree.Object {
		return true
	}
	for _, name := range required(v, s) {
		if v.Get(name) == nil && !m.writeOnly(s.Get("properties", name)) {
			return false
		}
	}
	for _, member := range v.Members() {
		schemas := m.memberSchemas(s, member.Key)
		if !m.fits(member.Value, schemas...) || m.writeOnly(schemas...) ||
			!m.fits(tree.Text(member.Key), s.Get("propertyNames")) || !m.fits(v, s.Get("dependentSchemas", member.Key)) {
			return false
		}
	}
	return true
}

// required lists the keys that s asks of an object that has those of v.
func required(v, s *tree.Node) []string {
	names := s.Get("required").Strings()
	for _, rule := range s.Get("dependentRequired").Members() {
		if v.Get(rule.Key) != nil {
			names = append(names, rule.Value.Strings()...)
		}
	}
	return names
}

func (m *maker) writeOnly(schemas ...*tree.Node) bool {
	return first(m.flatten(schemas), "writeOnly").True()
}

// memberSchemas returns what s says of the value under a key.
func (m *maker) memberSchemas(s *tree.Node, key string) []*tree.Node {
	var schemas []*tree.Node
	if own := s.Get("properties", key); own != nil {
		schemas = append(schemas, own)
	}
	for _, p := range s.Get("patternProperties").Members() {
		if matches(p.Key, key) {
			schemas = append(schemas, p.Value)
		}
	}
	if other := s.Get("additionalProperties"); schemas == nil && other != nil {
		schemas = append(schemas, other)
	}
	return schemas
}

func (m *maker) fitsItems(v, s *tree.Node) bool {
	if v.Kind() != tree.Array {
		return true
	}
	found := 0
	for i, item := range v.Items() {
		if !m.fits(item.Value, itemSchema(s, i)) {
			return false
		}
		if m.fits(item.Value, s.Get("contains")) {
			found++
		}
	}
	return s.Get("contains") == nil || found >= count([]*tree.Node{s}, "minContains", 1)
}

func itemSchema(s *tree.Node, i int) *tree.Node {
	if prefix := tuple(s); i < len(prefix) {
		return prefix[i].Value
	}
	return s.Get("items")
}

func tuple(s *tree.Node) []tree.Member {
	return slices.Concat(s.Get("prefixItems").Items(), s.Get("items").Items())
}

// fitsTag checks that an object names a branch that it fits, where a union has
// a discriminator.
func (m *maker) fitsTag(v, s *tree.Node) bool {
	key, mapping := s.Get("discriminator", "propertyName").Str(), s.Get("discriminator", "mapping")
	if key == "" || v.Kind() != tree.Object || s.Get("oneOf") == nil && s.Get("anyOf") == nil {
		return true
	}
	ref := mapping.Get(v.Get(key).Str()).Str()
	target, _ := m.doc.Lookup(ref)
	return v.Get(key) != nil && (mapping.Members() == nil || ref != "" && m.fits(v, target))
}

// fitsOthers checks the schemas that apply to the same value.
func (m *maker) fitsOthers(v, s *tree.Node) bool {
	fitting := func(union *tree.Node) (n int) {
		for _, branch := range union.Items() {
			if m.fits(v, branch.Value) {
				n++
			}
		}
		return n
	}
	outcome := s.Get("then")
	if !m.fits(v, s.Get("if")) {
		outcome = s.Get("else")
	}
	return m.fits(v, m.included(s)...) && m.fitsTag(v, s) &&
		(s.Get("anyOf").Items() == nil || fitting(s.Get("anyOf")) > 0) &&
		(s.Get("oneOf").Items() == nil || fitting(s.Get("oneOf")) == 1) &&
		(s.Get("not") == nil || !m.fits(v, s.Get("not"))) &&
		(s.Get("if") == nil || m.fits(v, outcome))
}
