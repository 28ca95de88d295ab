package doctor

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// maxItems is how many items of a list are searched for renamed fields.
const maxItems = 200

// misfits says how an answer differs from its schema, once for all the items of a list.
func misfits(schema []byte, answer string) []string {
	found := renamed(jsonschema.Parse(schema), []gjson.Result{gjson.Parse(answer)}, "")
	index := regexp.MustCompile(`\[\d+\]`)
	var paths []string
	for _, problem := range validate.Compile(schema).Check(answer, "") {
		path := strings.TrimPrefix(index.ReplaceAllString(problem.Path, "[]"), ".")
		if slices.Contains(paths, path) {
			continue
		}
		paths = append(paths, path)
		if strings.HasPrefix(problem.Message, "is required") {
			problem.Message = "is missing"
		}
		found = append(found, strings.TrimSpace(path+" "+problem.Message))
	}
	return found
}

// renamed finds the objects that have keys which the schema lacks, and lack keys that it
// has. A validator passes those if the schema requires nothing. The values share a path.
func renamed(schema *jsonschema.Schema, values []gjson.Result, path string) []string {
	var items []gjson.Result
	var keys []string
	members := map[string][]gjson.Result{}
	for _, value := range values {
		if value.IsArray() {
			items = append(items, value.Array()...)
		} else if value.IsObject() {
			value.ForEach(func(key, member gjson.Result) bool {
				if members[key.Str] == nil {
					keys = append(keys, key.Str)
				}
				members[key.Str] = append(members[key.Str], member)
				return true
			})
		}
	}
	if items != nil {
		return renamed(schema, items[:min(len(items), maxItems)], path+"[]")
	}
	if path != "" {
		path += "."
	}
	var found, absent []string
	for _, field := range schema.Fields() {
		switch {
		case field.Name == jsonschema.AnyField:
			keys = nil
		case members[field.Name] == nil:
			absent = append(absent, path+field.Name)
		default:
			keys = slices.DeleteFunc(keys, func(key string) bool { return key == field.Name })
			found = append(found, renamed(field.Schema, members[field.Name], path+field.Name)...)
		}
	}
	if len(keys) == 0 || absent == nil {
		return found
	}
	return slices.Insert(found, 0, "it has "+listed(keys, ", ")+" but no "+listed(absent, ", "))
}
