package request

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// Some tools take a body whole and others as fields, so models mix the two up.
// This file tells that mistake from a document that is wrong.

// wholeBody returns the argument that is the whole body, or nil.
func (c *Checker) wholeBody() *catalog.Arg {
	i := slices.IndexFunc(c.Args, func(a catalog.Arg) bool { return a.In == catalog.WholeBody })
	if i < 0 {
		return nil
	}
	return &c.Args[i]
}

// bodyForms lists the schemas that the whole body may have.
func (c *Checker) bodyForms() []*jsonschema.Schema {
	whole := c.wholeBody()
	if whole == nil {
		return nil
	}
	return c.deepSchema().Property(whole.Name).Forms()
}

// bodyField returns the schema of a field that the whole body declares, or nil.
func (c *Checker) bodyField(name string) *jsonschema.Schema {
	for _, form := range c.bodyForms() {
		if form.Properties[name] != nil {
			return form.Properties[name]
		}
	}
	return nil
}

// adviseOnPlace says where an unknown argument belongs, or "" if that is not clear.
func (c *Checker) adviseOnPlace(v Value) string {
	switch {
	case v.Name == "body" && c.wrapsFields(v.JSON):
		return "pass its fields directly, beside the other arguments"
	case c.belongsInBody(v.Name):
		return fmt.Sprintf("put it inside %[1]s, as in {%[1]q:{%.80[2]q:…}}", c.wholeBody().Name, v.Name)
	}
	return ""
}

// wrapsFields reports an object with a key that is one of the tool's own arguments for the body.
func (c *Checker) wrapsFields(value gjson.Result) bool {
	object := gjson.Parse(text(value))
	return object.IsObject() && slices.ContainsFunc(c.Args, func(a catalog.Arg) bool {
		return a.In == catalog.BodyField && object.Get(gjson.Escape(a.Wire)).Exists()
	})
}

// belongsInBody reports a field of the whole body. Where that is an object with no
// declared fields, any name counts that is not a slip for an argument's.
func (c *Checker) belongsInBody(name string) bool {
	if c.bodyField(name) != nil {
		return true
	}
	forms := c.bodyForms()
	takesObject := slices.ContainsFunc(forms, func(form *jsonschema.Schema) bool {
		return form.Ref == nil && form.AnyOf == nil && form.Allows("object")
	})
	hasFields := slices.ContainsFunc(forms, func(form *jsonschema.Schema) bool { return len(form.Properties) > 0 })
	return takesObject && !hasFields && validate.Nearest(name, c.names()) == ""
}
