//go:build external

package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var (
	toolName     = regexp.MustCompile(`^[A-Za-z0-9_-]{1,48}$`)
	argumentName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
	particulars  = regexp.MustCompile(`^.*?: |"(?:[^"\\]|\\.)*"`)
	metaschema   = jsonschema.NewCompiler().MustCompile("https://json-schema.org/draft/2020-12/schema")
)

func TestEveryOperationIsAnAcceptedTool(t *testing.T) {
	names := append(documents(t, directory, math.MaxInt64), gitHub)
	if testing.Short() {
		names = documents(t, directory, 1<<20)[:500]
	}
	each(t, append(names, documents(t, examples, math.MaxInt64)...), func(t *testing.T, name string, counts *tally) {
		cat, b := serve(t, name, bridge.Options{})
		tools := slices.DeleteFunc(b.Listed(), func(listed *mcp.Tool) bool { return listed.Name == "read_answer" && cat.Tool(listed.Name) == nil })
		if want := countOperations(t, name); len(tools) < want {
			t.Errorf("%d tools for %d operations: %q", len(tools), want, cat.Warnings)
		}
		seen := map[string]bool{}
		for _, tool := range tools {
			if err := accept(tool); err != nil || seen[tool.Name] {
				t.Errorf("%s is refused, or stands twice: %v", tool.Name, err)
			}
			seen[tool.Name] = true
		}
		warnings := cat.Warnings
		for _, tool := range cat.Tools {
			warnings = append(warnings, tool.Detail().Warnings...)
		}
		for _, warning := range warnings {
			counts.add("warning: "+particulars.ReplaceAllString(warning, ""), 1, name+" "+warning)
		}
		counts.add("documents", 1, "")
		counts.add("documents with warnings", min(1, len(warnings)), "")
		counts.add("documents without operations", 1-min(1, len(tools)), "")
		counts.add("tools", len(tools), "")
	})
}

func serve(t *testing.T, name string, options bridge.Options) (*catalog.Catalog, *bridge.Bridge) {
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: locate(name)})
	if err != nil {
		t.Fatal(err)
	}
	options.Mode, options.BaseURL = bridge.Tools, "http://127.0.0.1"
	b, err := bridge.New(cat, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	return cat, b
}

// countOperations reads the file without the compiler.
func countOperations(t *testing.T, name string) (n int) {
	data, err := os.ReadFile(locate(name))
	if err != nil {
		t.Fatal(err)
	}
	var doc struct{ Paths map[string]any }
	if strings.HasSuffix(name, ".yaml") {
		err = yaml.Unmarshal(data, &doc)
	} else {
		err = json.Unmarshal(data, &doc)
	}
	if err != nil {
		t.Fatal(err)
	}
	for path, item := range doc.Paths {
		methods, _ := item.(map[string]any)
		for _, method := range []string{"get", "head", "post", "put", "patch", "delete", "options", "trace"} {
			if methods[method] != nil && !strings.HasPrefix(path, "x-") {
				n++
			}
		}
	}
	return n
}

// accept applies every rule by which a client is known to refuse a tool.
func accept(tool *mcp.Tool) error {
	input, _ := tool.InputSchema.(json.RawMessage)
	root := gjson.ParseBytes(input)
	switch {
	case !toolName.MatchString(tool.Name):
		return fmt.Errorf("the name %q", tool.Name)
	case tool.Description == "" || len([]rune(tool.Description)) > 2048:
		return fmt.Errorf("a description of %d bytes", len(tool.Description))
	case !jsontext.Value(input).IsValid():
		return fmt.Errorf("not strict JSON: %.200s", input)
	case root.Get("type").Str != "object" || root.Get("anyOf").Exists() || root.Get("oneOf").Exists() || root.Get("allOf").Exists():
		return fmt.Errorf("the root is no plain object: %.200s", input)
	}
	for name, argument := range root.Get("properties").ForEach {
		if !argumentName.MatchString(name.Str) || !argument.IsObject() {
			return fmt.Errorf("the argument %q", name.Str)
		}
	}
	if err := acceptSchema(root, root.Get("$defs").Map()); err != nil {
		return err
	}
	plain, err := jsonschema.UnmarshalJSON(bytes.NewReader(input))
	if err != nil {
		return err
	}
	return metaschema.Validate(plain)
}

func acceptSchema(schema gjson.Result, defs map[string]gjson.Result) error {
	keywords := schema.Map()
	if slices.ContainsFunc(keywords["type"].Array(), func(kind gjson.Result) bool { return kind.Str == "array" }) && !keywords["items"].Exists() {
		return fmt.Errorf("an array without items: %.200s", schema.Raw)
	}
	if ref := keywords["$ref"]; ref.Exists() && !defs[strings.TrimPrefix(ref.Str, "#/$defs/")].Exists() {
		return fmt.Errorf("dangling %s", ref.Str)
	}
	values := map[string]bool{}
	for _, value := range keywords["enum"].Array() {
		key := fmt.Sprintf("%#v", value.Value())
		if values[key] && len(value.Raw) < 16 {
			return fmt.Errorf("%s stands twice in an enum", value.Raw)
		}
		values[key] = true
	}
	below := []gjson.Result{keywords["items"], keywords["additionalProperties"], keywords["not"]}
	for _, key := range []string{"properties", "$defs", "prefixItems", "anyOf"} {
		for _, child := range keywords[key].ForEach {
			below = append(below, child)
		}
	}
	for _, child := range below {
		if child.IsObject() {
			if err := acceptSchema(child, defs); err != nil {
				return err
			}
		}
	}
	return nil
}
