package codegen

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/codegen"
	"github.com/logosmcp/logos-mcp/tests/codegen/depot"
)

// Each want lists parts of the request, or of the refusal, between bars.
func TestLooseDocumentsGiveTheRightRequest(t *testing.T) {
	url, requests := recorder(t)
	const file = `{"text":"hi","filename":"a.txt"}`
	for from, cat := range map[string]*catalog.Catalog{"generated": depot.Catalog(), "loaded": load(t, catalog.Source{Location: "testdata/depot.yaml"})} {
		send := sender(t, cat, url, requests)
		for _, c := range []struct{ tool, arguments, want string }{
			{"patch_rack", `{"id":"a","body":{"n":null}}`, `strategic-merge-patch+json|{"n":null}`},
			{"patch_rack", `{"id":"a","body":[]}`, "json-patch+json|\r\n[]"},
			{"patch_rack", `{"id":"a","body":"n: 1","_content_type":"application/apply-patch+yaml"}`, "apply-patch+yaml|\r\nn: 1"},
			{"put_rack", `{"id":"a"}`, "application/json|Rack-Version: 2\r\n|\r\n{}"},
			{"put_rack", `{"id":"a","tags":[],"port":80}`, `application/json|{"tags":[],"port":80}`},
			{"put_rack", `{"id":"a","photo":` + file + `}`, `multipart/form-data|name="photo"; filename="a.txt"`},
			{"put_rack", `{"id":"a","tags":7}`, "refused: |add _unchecked"},
			{"put_rack", `{"id":"a","tags":7,"more":1,"_unchecked":true}`, `{"tags":7,"more":1}`},
			{"put_rack", `{"id":"a","_method":"DELETE","_unchecked":true}`, "refused: "},
			{"attach", `{"id":"a","body":{"f":` + file + `}}`, `name="f"; filename="a.txt"`},
			{"restart_rack", `{"id":"a","now":true,"_unchecked":true}`, `/racks/a/restart |application/json|{"now":true}`},
			{"scalars", `{"text":"a","whole":"x","number":1,"flag":1,"kind":"k","cf":2,"_unchecked":true}`, "/scalars/a/x/1/1/k?cf=2 "},
			{"unbound_manual", `{"page":"a/b"}`, "/manuals/a/b "},
			{"unbound_manual", `{"page":"a/index"}`, "refused: |a call of manual_index"},
			{"unbound_shelves", `{}`, "/v2/shelves |Accept: application/vnd.shelf+json"},
		} {
			got := send(c.tool, c.arguments)
			for part := range strings.SplitSeq(c.want, "|") {
				if !strings.Contains(got, part) {
					t.Errorf("%s %s %s: no %q in\n%s", from, c.tool, c.arguments, part, got)
				}
			}
		}
	}
}

func TestAFilteredPackageStillKnowsTheRoutesThatItLeftOut(t *testing.T) {
	options := codegen.Options{Source: catalog.Source{Location: "testdata/depot.yaml"}, Name: "depot", Filter: catalog.Filter{Include: []string{"unbound_manual"}}}
	out, err := codegen.Generate(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(out.Files["catalog.gen.go"]), `[]string{"GET /manuals/{name}/index"}`) {
		t.Errorf("got %s", out.Files["catalog.gen.go"])
	}
}
