package codegen

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); got != string(want) {
		t.Errorf("%s differs; -update rewrites it. Got:\n%s", path, got)
	}
}

func file(name string) catalog.Source {
	return catalog.Source{Location: filepath.Join("testdata", name)}
}

func mustGenerate(t *testing.T, options Options) *Output {
	t.Helper()
	out, err := Generate(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestErrors(t *testing.T) {
	jobs := file("jobs.yaml")
	for name, options := range map[string]Options{
		"clash":        {Source: file("errors/clash.yaml")},
		"not-openapi":  {Source: catalog.Source{Document: []byte("a: b")}},
		"no-match":     {Source: jobs, Filter: catalog.Filter{Include: []string{"tag:nope"}}},
		"lone-alias":   {Source: jobs, Filter: catalog.Filter{Include: []string{"old_parts"}}},
		"package":      {Source: jobs, Package: "a; import \"os\""},
		"main-package": {Source: jobs, Package: "jobs", Main: true},
	} {
		_, err := Generate(t.Context(), options)
		golden(t, "testdata/errors/"+name+".txt", fmt.Sprintln(err))
	}
	// The way round that the error gives works.
	mustGenerate(t, Options{Source: file("errors/clash.yaml"), Filter: catalog.Filter{Exclude: []string{"mend"}}})
}

func TestNamesAreSettledTheSameWayEachTime(t *testing.T) {
	out := mustGenerate(t, Options{Source: file("clashes.yaml")})
	for range 3 {
		if again := mustGenerate(t, Options{Source: file("clashes.yaml")}); !reflect.DeepEqual(out, again) {
			t.Fatal("two runs differ")
		}
	}
	client := string(out.Files[clientFile])
	models, _, _ := strings.Cut(client, "// RequestEditorFn")
	declarations := regexp.MustCompile(`(?m)^(type .*[^{\n]$|(type .*\{|const \()\n(\t.*\n|\n)*[})])`).FindAllString(models, -1)
	builders := regexp.MustCompile(`(?m)^func New\w+Request\w*\(.*?\)`).FindAllString(client, -1)
	golden(t, "testdata/clashes.txt", strings.Join(slices.Concat(out.Warnings, declarations, builders), "\n")+"\n")
}

func TestFilters(t *testing.T) {
	for _, c := range []struct {
		filter       catalog.Filter
		tools, types string
	}{
		{catalog.Filter{Include: []string{"tag:jobs"}}, "start (job) (purge)", "Part"},
		{catalog.Filter{Include: []string{"/parts"}}, "list_parts old_parts", "Part"},
		{catalog.Filter{Include: []string{"overview", "stats"}}, "(list_parts) stats overview", "Part Stats"},
		{catalog.Filter{Exclude: []string{"/jobs*", "list_parts", "overview", "/b"}}, "stats TWIN", "Stats"},
	} {
		out := mustGenerate(t, Options{Source: file("jobs.yaml"), Filter: c.filter})
		cat, err := openapi.Load(t.Context(), catalog.Source{Document: out.Files[documentFile]})
		if err != nil {
			t.Fatal(err)
		}
		whole, _ := openapi.Load(t.Context(), file("jobs.yaml"))
		var tools []string
		for _, tool := range cat.Tools {
			if want := whole.Tool(tool.Name); want == nil || !reflect.DeepEqual(tool.Detail(), want.Detail()) {
				t.Errorf("%v: pruning changed %s", c.filter, tool.Name)
			}
			name := regexp.MustCompile(`twin_....`).ReplaceAllString(tool.Name, "TWIN")
			if tool.Hidden {
				name = "(" + name + ")"
			}
			tools = append(tools, name)
		}
		var document struct {
			Components struct{ Schemas map[string]any }
		}
		if err := json.Unmarshal(out.Files[documentFile], &document); err != nil {
			t.Fatal(err)
		}
		got := strings.Join(tools, " ") + "; " + strings.Join(slices.Sorted(maps.Keys(document.Components.Schemas)), " ")
		if want := c.tools + "; " + c.types; got != want || len(out.Warnings) > 0 {
			t.Errorf("%v: got %s, want %s; warnings %q", c.filter, got, want, out.Warnings)
		}
	}
}

func TestOtherFilesAreBundledWithoutTheirPaths(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "part.yaml", "properties: {size: {type: integer}}")
	write(t, dir, "api.yaml", `{openapi: 3.0.3, paths: {/gone: {$ref: gone.yaml}, /parts: {post: {requestBody: {content: {application/json:
  {schema: {properties: {part: {$ref: part.yaml}, lost: {$ref: lost.yaml}}}}}}}}}}`)
	out := mustGenerate(t, Options{Source: catalog.Source{Location: filepath.Join(dir, "api.yaml")}, Main: true})
	if !strings.Contains(string(out.Files[clientFile]), "type Part struct") || len(out.Warnings) != 2 {
		t.Errorf("want the type Part and two warnings; got %q", out.Warnings)
	}
	for name, text := range out.Files {
		if strings.Contains(string(text), filepath.Base(filepath.Dir(dir))) {
			t.Errorf("%s names a local path", name)
		}
	}
}

func TestADocumentFromAURLKeepsItsOrigin(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir("testdata")))
	defer server.Close()
	out := mustGenerate(t, Options{Source: catalog.Source{Location: server.URL + "/jobs.yaml?token=secret"}})
	if source := string(out.Files[catalogFile]); !regexp.MustCompile(`Origin: +"`+server.URL+`"`).MatchString(source) || strings.Contains(source, "secret") {
		t.Errorf("got:\n%s", source)
	}
}

// TEXT stands wherever a document can hold text.
const textEverywhere = `{"openapi": "3.1.0",
"info": {"title": "TEXT", "version": "TEXT", "description": "TEXT"},
"servers": [{"url": "TEXT"}],
"x-mcp": {"instructions": "TEXT", "prompts": {"p": {"description": "TEXT", "text": "TEXT"}}},
"paths": {"/TEXT/{TEXT}?TEXT": {"get": {"operationId": "a"}}, "/b": {"post": {
	"operationId": "b", "summary": "TEXT", "description": "TEXT", "tags": ["TEXT"], "deprecated": true, "x-deprecated-reason": "TEXT",
	"parameters": [
		{"name": "TEXT", "in": "header", "schema": {"type": "string"}},
		{"name": "p", "in": "query", "description": "TEXT", "style": "TEXT", "x-go-name": "TEXT", "schema": {"type": "TEXT", "format": "TEXT"}},
		{"name": "q", "in": "query", "content": {"TEXT json": {}}}],
	"requestBody": {"content": {"application/json;TEXT": {"schema": {"$ref": "#/components/schemas/S"}}}},
	"responses": {"TEXT": {}, "200": {"description": "TEXT", "headers": {"TEXT": {}}, "content": {"TEXT/json": {"schema": {"type": "string"}}}}}}}},
"components": {"schemas": {"S": {"description": "TEXT", "x-go-type-name": "TEXT", "properties": {
	"a": {"type": "string", "description": "TEXT", "x-go-type": "TEXT", "x-go-name": "TEXT", "x-go-type-import": {"path": "TEXT", "name": "TEXT"}},
	"b": {"type": "string", "enum": ["TEXT"], "default": "TEXT", "x-enum-varnames": ["TEXT"], "x-oapi-codegen-extra-tags": {"TEXT": "TEXT"}},
	"TEXT": {"oneOf": [{"type": "string"}, {"type": "integer"}], "discriminator": {"propertyName": "TEXT"}}}}}}}`

func TestTextNeverBecomesCode(t *testing.T) {
	directive := regexp.MustCompile(`(?m)^[ \t]*(//\S|// *\+build|/\*line).*`)
	for _, text := range []string{
		"planted", `"+planted+"`, "`+planted+`", `\"+planted+\"`, "*/ var planted int /*", "a\nvar planted int\n//", "a\rvar planted int",
		"a\n//go:generate planted\n", "\n//go:embed openapi.json\n", "+build planted", "go:build planted", "//line planted.go:1",
		"%s %d planted", "a\x00\uFEFF\u2028\u202e planted", strings.Repeat("long. ", 50) + "\n//go:generate planted",
	} {
		quoted, _ := json.Marshal(text)
		document := strings.ReplaceAll(textEverywhere, "TEXT", string(quoted[1:len(quoted)-1]))
		out, err := Generate(t.Context(), Options{Source: catalog.Source{Document: []byte(document)}, Name: text, Main: true})
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		delete(out.Files, documentFile)
		var directives []string
		for name, source := range out.Files {
			directives = append(directives, directive.FindAllString(string(source), -1)...)
			var s scanner.Scanner
			s.Init(token.NewFileSet().AddFile(name, -1, len(source)), source, nil, 0)
			for _, kind, word := s.Scan(); kind != token.EOF; _, kind, word = s.Scan() {
				// A plain word may name a parameter.
				if kind == token.IDENT && word == "planted" && camel(text) != "Planted" {
					t.Errorf("%q became code in %s", text, name)
				}
			}
		}
		if !slices.Equal(directives, []string{embedDirective}) {
			t.Errorf("%q: directives %q", text, directives)
		}
	}
}

func TestOutsideTypesAreIgnored(t *testing.T) {
	document := strings.ReplaceAll(textEverywhere, "TEXT", "os.File")
	client := string(mustGenerate(t, Options{Source: catalog.Source{Document: []byte(document)}}).Files[clientFile])
	if strings.Contains(client, `"os"`) || !regexp.MustCompile("\tA +\\*string +`json:\"a,omitempty\"`").MatchString(client) {
		t.Errorf("got:\n%s", client)
	}
}

func TestPackageNames(t *testing.T) {
	for dir, want := range map[string]string{"pet-store": "petstore", "2024": "api2024", "type": "apitype", "main": "apimain", "": "api"} {
		if got := packageName(dir); got != want {
			t.Errorf("%q: got %s, want %s", dir, got, want)
		}
	}
}
