package tree_test

import (
	"encoding/json"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func FuzzPath(f *testing.F) {
	f.Add(`{"items":[{"id":1},{"id":[2]}],"@odata.nextLink":"x"}`, `items[0].id`)
	f.Add(`{"a,b":{"x_url":{"":null}}}`, `["a,b"].**.*_url`)
	f.Add(`[[{"2024":1}]]`, `0[*]["2024"]`)
	f.Add(`{"$":{"#":{"a\\":{"b":1}}}}`, `["$"]["#"]["a\\"].b`)
	f.Add(`{}`, `*\ .A`)
	f.Fuzz(func(t *testing.T, body, text string) {
		path, err := tree.ParsePath(text)
		if err != nil || !json.Valid([]byte(body)) {
			t.Skip()
		}
		again, err := tree.ParsePath(path.String())
		if err != nil || again.String() != path.String() {
			t.Fatalf("%q is spelt %q, which reads as %q, %v", text, path, again, err)
		}
		found := tree.Read(body).At(path)
		if found != nil && !json.Valid(found.JSON()) {
			t.Fatalf("%q finds %s", text, found.JSON())
		}
	})
}
