package catalog_test

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var shop = &catalog.Catalog{Tools: []*catalog.Tool{
	{Name: "list_pets", Method: "GET", Path: "/pets", Tags: []string{"Pet Store"}, ReadOnly: true},
	{Name: "get_pet", Method: "GET", Path: "/pets/{id}", Tags: []string{"Pet Store"}, ReadOnly: true},
	{Name: "drop_pet", Method: "DELETE", Path: "/pets/{id}", Tags: []string{"admin"}},
	{Name: "old_drop", Method: "DELETE", Path: "/pets/{id}", Tags: []string{"admin"}, AliasOf: "drop_pet"},
	{Name: "secret", Method: "GET", Path: "/secret", ReadOnly: true, Hidden: true},
	{Name: "overview", ReadOnly: true, Parts: []catalog.Part{{Tool: "list_pets"}, {Tool: "get_pet"}}},
	{Name: "purge", Parts: []catalog.Part{{Tool: "get_pet"}, {Tool: "old_drop", Write: true}}},
	{Name: "peek", ReadOnly: true, Parts: []catalog.Part{{Tool: "secret"}}},
}}

func TestFilter(t *testing.T) {
	split := func(patterns string) []string {
		return strings.FieldsFunc(patterns, func(r rune) bool { return r == ',' })
	}
	for _, c := range []struct {
		include, exclude string
		readOnly         bool
		want             string
	}{
		{"", "", false, "list_pets get_pet drop_pet old_drop overview purge"},
		{"", "", true, "list_pets get_pet overview"},
		{"*_pet", "", false, "get_pet drop_pet"},
		{"name:GET_PE?", "", false, "get_pet"},
		{"tag:pet store", "", false, "list_pets get_pet"},
		{"/pets/*", "", false, "get_pet drop_pet old_drop"},
		{"path:/pets/{id}", "DELETE", false, "get_pet"},
		{"method:delete, list_pets ", "", false, "list_pets drop_pet old_drop"},
		{"get /pets*", "GET /pets", false, "get_pet"},
		{"", "drop_pet", false, "list_pets get_pet overview"},
		{"", "get_pet", false, "list_pets drop_pet old_drop overview purge"},
		{"", "GET", true, "the filters leave no tool to serve"},
		{"secret", "", false, `the filters leave no tool to serve: the include pattern "secret" matches only hidden tools (secret), which are served only if an overlay sets their x-mcp.hide to false`},
		{"purge,get_pet", "", false, "the included compound purge needs old_drop, which the filters hide"},
		{"pet", "", false, `the include pattern "pet" matches no tool`},
		{"", "list.pets", false, `the exclude pattern "list.pets" matches no tool`},
		{"", "tag:(", false, `the exclude pattern "tag:(" matches no tool`},
	} {
		tools, err := catalog.Filter{Include: split(c.include), Exclude: split(c.exclude), ReadOnly: c.readOnly}.Apply(shop)
		var names []string
		for _, tool := range tools {
			names = append(names, tool.Name)
		}
		got := strings.Join(names, " ")
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), ";")
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
