package openapi

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
)

// markPatches marks the forms in which nothing is required, and reports whether
// an object is sent in one.
func (in *input) markPatches(s *schema.Schema) bool {
	isMasked := in.method == http.MethodPatch && in.hasUpdateMask(s)
	in.body.Partial = isMasked || isMergePatch(in.body)
	for i := range in.body.Others {
		other := &in.body.Others[i]
		other.Partial = isMasked || isMergePatch(other)
	}
	return in.body.Partial || in.method == http.MethodPatch && in.body.Find(isMergePatch) != nil
}

func isMergePatch(b *catalog.Body) bool {
	mediaType := catalog.Essence(b.MediaType)
	return mediaType == catalog.MergePatch || mediaType == catalog.StrategicMergePatch
}

// hasUpdateMask looks for the parameter or field that lists the fields to change.
func (in *input) hasUpdateMask(body *schema.Schema) bool {
	for _, a := range in.arguments {
		if isUpdateMask(a.Wire, a.schema) {
			return true
		}
	}
	return slices.ContainsFunc(body.Properties, func(p schema.Property) bool { return isUpdateMask(p.Name, p.Schema.Load()) })
}

func isUpdateMask(name string, s *schema.Schema) bool {
	name = snake(name)
	if strings.HasPrefix(name, "update_mask") || strings.HasPrefix(name, "field_mask") {
		return true
	}
	// A read mask has the same format, and chooses the fields of the answer.
	return (s.Format == "field-mask" || s.Format == "google-fieldmask") && !strings.Contains(name, "read")
}

func requireNothing(body []argument) {
	for i := range body {
		a := &body[i]
		a.Required = a.Required && a.In == catalog.WholeBody
		if a.In == catalog.BodyField || a.schema.Allows("object") {
			a.schema = a.schema.AsPatch()
		}
	}
}

// takeEveryPatch lets a PATCH take a list if it offers JSON Patch, and an object
// if it offers a merge patch, whatever its schema says. A guarded body stays as
// it is, since the guard was written for the other kind.
func (in *input) takeEveryPatch() {
	if in.method != http.MethodPatch || in.body == nil {
		return
	}
	if slices.ContainsFunc(in.arguments, func(a argument) bool { return a.GuardsBody() }) {
		return
	}
	list := in.formOf(catalog.JSONPatch)
	merge := cmp.Or(in.formOf(catalog.StrategicMergePatch), in.formOf(catalog.MergePatch))
	i := slices.IndexFunc(in.arguments, func(a argument) bool { return a.In == catalog.WholeBody })
	if i < 0 {
		in.addPatchList(list)
		return
	}
	whole := &in.arguments[i]
	takesObject := whole.schema.Allows("object")
	switch {
	case list != nil && whole.schema.Is("array"):
		whole.schema = operationList(whole.schema)
	case list != nil && !whole.schema.Allows("array"):
		whole.schema = either(whole.schema, operationList(list.schema))
	}
	if merge != nil && !takesObject {
		whole.schema = either(whole.schema, mergeObject(merge.schema))
	}
	if list != nil && merge != nil {
		whole.schema = noted(whole.schema, "An object is a merge patch, a list a JSON Patch.")
	}
}

func (in *input) formOf(mediaType string) *media {
	for _, m := range in.forms {
		if catalog.Essence(m.declared) == mediaType {
			return m
		}
	}
	return nil
}

// addPatchList adds the argument "body" beside the body's fields.
func (in *input) addPatchList(list *media) {
	if list == nil || slices.ContainsFunc(in.arguments, func(a argument) bool { return a.Name == bodyArgument }) {
		return
	}
	s := either(&schema.Schema{Types: []string{"object"}}, operationList(list.schema))
	s.Description = "In place of the fields: a JSON Patch list."
	in.arguments = append(in.arguments, argument{Arg: catalog.Arg{Name: bodyArgument, In: catalog.WholeBody}, schema: s})
}

// operationList returns the schema of a JSON Patch. Generators type an
// operation's value as an object, though it may be anything.
func operationList(declared *schema.Schema) *schema.Schema {
	if !declared.Is("array") {
		return &schema.Schema{Types: []string{"array"}, Items: &schema.Schema{Types: []string{"object"}}}
	}
	if declared.Items == nil || declared.Items.Load().Property("value") == nil {
		return declared
	}
	list := declared.Copy()
	list.Items = list.Items.Copy()
	list.Items.Properties = slices.Clone(list.Items.Properties)
	value := list.Items.Property("value")
	if value.Schema.Load().Is("object") && value.Schema.Properties == nil {
		value.Schema = &schema.Schema{Description: value.Schema.Description}
	}
	return list
}

func mergeObject(declared *schema.Schema) *schema.Schema {
	if !declared.Is("object") {
		return &schema.Schema{Types: []string{"object"}}
	}
	return declared.AsPatch()
}

// either returns a schema that allows what one of two does.
func either(first, second *schema.Schema) *schema.Schema {
	description := first.Description
	first = first.Copy()
	first.Description = ""
	return &schema.Schema{Description: description, AnyOf: []*schema.Schema{first, second}}
}
