package openapi_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var split = []string{
	"api/openapi.yaml", v31 + `
servers: [{url: ../v1}]
paths: {/pets: {$ref: paths/pets.yaml}}
components:
  parameters: {limit: {name: limit, in: query, schema: {$ref: '#/components/schemas/Count'}}}
  schemas: {$ref: ../common/index.yaml}`,
	"api/paths/pets.yaml", `
post:
  x-mcp: {name: add_pet}
  parameters: [$ref: '../openapi.yaml#/components/parameters/limit']
  requestBody: {required: true, content: {application/json: {schema: {$ref: '../../common/my%20pet.json#/Pet'}, example: {$ref: not-a-file}}}}`,
	"common/index.yaml", "Count: {type: integer}",
	"common/my pet.json", `{"Pet": {"properties": {"default": {"$ref": "#/Tag"}, "mate": {"$ref": "#/Pet"}}}, "Tag": {"type": "boolean"}}`,
}

const splitInput = `{"type":"object","properties":{"limit":{"type":"integer"},"default":{"type":"boolean"},` +
	`"mate":{"properties":{"default":{"type":"boolean"},"mate":{"$ref":"#/$defs/Pet"}}}},` +
	`"$defs":{"Pet":{"properties":{"default":{"type":"boolean"},"mate":{"$ref":"#/$defs/Pet"}}}}}`

func TestReferencesAcrossFilesAndURLs(t *testing.T) {
	root := folder(t, split...)
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	defer server.Close()
	for location, want := range map[string][2]string{
		filepath.Join(root, split[0]): {"../v1", ""},
		server.URL + "/" + split[0]:   {server.URL + "/v1", server.URL},
	} {
		cat := loadAt(t, location)
		equal(t, cat.Tool("add_pet").Detail().Input, splitInput)
		equal(t, []any{len(cat.Files), cat.Server, cat.Origin, warnings(cat)}, "[4 "+want[0]+" "+want[1]+" ]")
		// The catalog's document needs no other file.
		equal(t, load(t, string(cat.Document())).Tool("add_pet").Detail().Input, splitInput)
	}
}

func TestReferencesWithinADocument(t *testing.T) {
	for ref, components := range map[string]string{
		"#/components/schemas/a~1b~0c":       "{schemas: {a/b~c: {type: integer}}}",
		"#/components/schemas/a%20b":         "{schemas: {a b: {type: integer}}}",
		"#/components/schemas/A/allOf/1":     "{schemas: {A: {allOf: [{}, {type: integer}]}}}",
		"#/components/schemas/A/items":       "{schemas: {A: {$ref: '#/components/schemas/B'}, B: {items: {type: integer}}}}",
		"#count":                             "{schemas: {A: {$anchor: count, type: integer}}}",
		"https://schemas.test/count":         "{schemas: {A: {$id: 'https://schemas.test/count', type: integer}}}",
		"#/$defs/Count":                      "{schemas: {A: {$defs: {Count: {type: integer}}}, B: {$defs: {Count: {type: integer}}}}}",
		"#/components/schemas/A/$defs/Count": "{schemas: {A: {$defs: {Count: {type: integer}}}}}",
	} {
		cat := load(t, v31+withBody("{$ref: '"+ref+"'}")+"components: "+components)
		contains(t, cat.Tools[0].Detail().Input, `"v":{"type":"integer"}`)
	}
}

func TestReferencesStayWhereTheDocumentIs(t *testing.T) {
	var visits atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	defer other.Close()
	root := folder(t, "private.yaml", "enum: [private]", "local.yaml", v30+withBody("{$ref: '"+other.URL+"/s'}"), "folder.yaml", v30+withBody("{$ref: ./}"))
	private := "file://" + filepath.ToSlash(filepath.Join(root, "private.yaml"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, other.URL, http.StatusFound)
			return
		}
		_, _ = w.Write([]byte(v30 + withBody("{$ref: '"+r.URL.Query().Get("ref")+"'}")))
	}))
	defer server.Close()
	for location, want := range map[string]string{
		filepath.Join(root, "local.yaml"):          "may refer only to local files",
		filepath.Join(root, "folder.yaml"):         "not a regular file",
		server.URL + "?ref=" + other.URL:           "may refer only to its own origin",
		server.URL + "?ref=" + other.URL[5:]:       "may refer only to its own origin",
		server.URL + "?ref=" + private:             "may refer only to its own origin",
		server.URL + "?ref=/moved":                 "moved to another origin",
		server.URL + "?ref=/other%23/nothing/here": "nothing is there",
	} {
		cat := loadAt(t, location)
		contains(t, warnings(cat), want)
		// The mock and the generator read the catalog's document again.
		contains(t, load(t, string(cat.Document())).Tools[0].Detail().Input, `"v":{"additionalProperties":{}}`)
	}
	_, err := openapi.Load(t.Context(), catalog.Source{Location: server.URL + "/moved?key=secret"})
	equal(t, err, server.URL+"/moved: HTTP 302: moved to another origin; if you trust it, use "+other.URL)
	equal(t, visits.Load(), "0")
}
