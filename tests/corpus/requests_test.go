//go:build external

package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A recorder answers every request in memory, and keeps the last.
type recorder struct {
	request *http.Request
	body    []byte
}

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.request, r.body = request.Clone(request.Context()), nil
	if request.Body != nil {
		r.body, _ = io.ReadAll(request.Body)
		r.request.Body = io.NopCloser(bytes.NewReader(r.body))
	}
	return &http.Response{StatusCode: http.StatusNoContent, Status: "204 No Content", Header: http.Header{}, Body: http.NoBody, Request: request}, nil
}

// Each tool is called twice: with its required arguments, and with all.
func TestRequestsFitTheDocument(t *testing.T) {
	// Most of the directory is Azure's, Google's and AWS's, so each provider counts for few.
	var names []string
	providers := map[string]int{}
	for _, name := range documents(t, directory, 1<<20) {
		provider, _, _ := strings.Cut(strings.TrimPrefix(name, directory+"/"), "/")
		if providers[provider]++; providers[provider] <= 15 {
			names = append(names, name)
		}
	}
	if testing.Short() {
		names = names[:200]
	} else {
		names = append(names, gitHub, directory+"/stripe.com.json")
	}
	names = slices.Concat(names, documents(t, examples+"/3.0/json", 1<<20), documents(t, examples+"/3.1/json", 1<<20))
	counts := each(t, names, callAll).counts
	if counts["calls agreed"] < counts["calls"]*85/100 {
		t.Errorf("only %d of %d calls were checked and agreed", counts["calls agreed"], counts["calls"])
	}
}

func callAll(t *testing.T, name string, counts *tally) {
	data, err := os.ReadFile(locate(name))
	if err != nil {
		t.Fatal(err)
	}
	doc, err := openapi3.NewLoader().LoadFromData(data)
	if err != nil {
		counts.add("documents that the validator cannot load", 1, name+" "+err.Error())
		return
	}
	counts.add("documents", 1, "")
	api := &recorder{}
	cat, b := serve(t, name, bridge.Options{HTTPClient: &http.Client{Transport: api}})
	for i, definition := range b.Listed() {
		tool := cat.Tool(definition.Name)
		if tool == nil { // It is one of the bridge's own.
			continue
		}
		input, _ := definition.InputSchema.(json.RawMessage)
		schema := gjson.ParseBytes(input)
		for _, optional := range []int{0, 3} {
			v := inventor{rand.New(rand.NewPCG(*seed, uint64(i))), schema.Get("$defs").Map(), optional}
			arguments, _ := json.Marshal(v.value(schema, 0))
			api.request = nil
			result := b.Call(t.Context(), tool.Name, arguments)
			// A made-up {} inside a write's parameter is refused as an empty filter.
			if strings.Contains(result.Text, "would not narrow") && strings.Contains(result.Text, "_unchecked") {
				result = b.Call(t.Context(), tool.Name, tree.Raw(string(arguments)).Set("_unchecked", tree.Raw("true")).JSON())
			}
			if api.request == nil && !fits(definition, arguments) {
				counts.add("calls not made: no valid arguments were found", 1, "")
				continue
			}
			counts.add("calls", 1, "")
			err := errors.New("refused: " + result.Text)
			if api.request != nil {
				err = judge(t, doc, tool, api.request)
			}
			if err == nil {
				counts.add("calls agreed", 1, "")
			} else if kind := explain(name, tool, err); kind != "" {
				counts.add("calls explained: "+kind, 1, name+" "+tool.Name)
			} else {
				counts.add("calls unexplained", 1, "")
				t.Errorf("%s %s %s: %.300s\n\targuments %.400s", tool.Name, tool.Method, tool.Path, strings.Join(strings.Fields(quotedSchema.ReplaceAllString(err.Error(), "")), " "), arguments)
			}
		}
	}
}

// fits asks a validator that we did not write whether the arguments are valid.
func fits(tool *mcp.Tool, arguments []byte) bool {
	input, _ := tool.InputSchema.(json.RawMessage)
	schema, _ := jsonschema.UnmarshalJSON(bytes.NewReader(input))
	value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(arguments))
	compiler := jsonschema.NewCompiler()
	return compiler.AddResource("input.json", schema) != nil || compiler.MustCompile("input.json").Validate(value) == nil
}

func judge(t *testing.T, doc *openapi3.T, tool *catalog.Tool, request *http.Request) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the validator panicked: %v", cause)
		}
	}()
	item := doc.Paths.Value(tool.Path)
	if item == nil || item.GetOperation(tool.Method) == nil {
		return errors.New("the validator does not know the operation")
	}
	values, err := pathValues(tool.Path, request.URL)
	if err != nil {
		return err
	}
	return openapi3filter.ValidateRequest(t.Context(), &openapi3filter.RequestValidationInput{
		Request: request, PathParams: values,
		Route:   &routers.Route{Spec: doc, Path: tool.Path, PathItem: item, Method: tool.Method, Operation: item.GetOperation(tool.Method)},
		Options: &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, SkipSettingDefaults: true},
	})
}

var variable = regexp.MustCompile(`\\\{(.*?)\\\}`)

// pathValues stands in for the validator's router, which refuses many real paths.
func pathValues(template string, u *url.URL) (map[string]string, error) {
	path, _ := catalog.SplitPath(template)
	pattern := regexp.MustCompile("^" + variable.ReplaceAllString(regexp.QuoteMeta(path), "(.+?)") + "$")
	found := pattern.FindStringSubmatch(u.Path)
	if found == nil {
		return nil, fmt.Errorf("the path %s does not fit", u.Path)
	}
	values := map[string]string{}
	for i, name := range catalog.Variables(path) {
		values[name] = found[i+1]
	}
	return values, nil
}
