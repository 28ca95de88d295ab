package diff

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A valueSet tells which values a schema's forms take, without a search of their enums.
type valueSet struct {
	// listed holds, by valueKey, each form that lists a value, narrowed to that value.
	listed map[string][]*jsonschema.Schema
	// unlisted holds the forms that have no enum.
	unlisted []*jsonschema.Schema
}

func newValueSet(forms []*jsonschema.Schema) valueSet {
	set := valueSet{listed: map[string][]*jsonschema.Schema{}}
	for _, form := range forms {
		if form.Enum == nil {
			set.unlisted = append(set.unlisted, form)
		}
		for _, value := range form.Enum {
			key := valueKey(value)
			set.listed[key] = append(set.listed[key], narrowedTo(value, form))
		}
	}
	return set
}

func (set valueSet) takes(value *tree.Node) bool {
	fits := func(form *jsonschema.Schema) bool { return takes(form, value) }
	return slices.ContainsFunc(set.listed[valueKey(value)], fits) || slices.ContainsFunc(set.unlisted, fits)
}

// valueKey is the same for all spellings of a value. Long numbers that differ may share one.
func valueKey(value *tree.Node) string {
	key, _ := json.Marshal(gjson.Parse(value.String()).Value()) // Numbers out of range share the empty key.
	if string(key) == "-0" {
		return "0"
	}
	return string(key)
}

// narrowedTo returns a form whose enum has only this one of its values.
func narrowedTo(value *tree.Node, form *jsonschema.Schema) *jsonschema.Schema {
	narrowed := *form
	narrowed.Enum = []*tree.Node{value}
	return &narrowed
}

func takes(form *jsonschema.Schema, value *tree.Node) bool {
	return (*validate.Schema)(form).Check(value.String(), "") == nil
}
