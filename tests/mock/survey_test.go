//go:build external

package mock

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/jarcoal/httpmock"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

// What can become of one operation.
const (
	fits      = "answers fit"
	misfit    = "answers do not fit"
	refused   = "requests refused"
	unsent    = "calls not sent by the bridge"
	astray    = "requests taken for another operation's"
	twin      = "requests that are another operation's too"
	unwritten = "answers of operations that document no success"
	unjudged  = "answers that kin-openapi cannot judge"
)

type tally map[string]int

func (c tally) require(t *testing.T, share float64) {
	for _, outcome := range slices.Sorted(maps.Keys(c)) {
		t.Logf("%6d %s", c[outcome], outcome)
	}
	if judged := c[fits] + c[misfit] + c[refused] + c[unsent] + c[astray]; c[fits] == 0 || float64(c[fits]) < share*float64(judged) {
		t.Errorf("%d of %d operations were answered as their document says", c[fits], judged)
	}
}

// survey calls a document's operations through the bridge, at most limit of
// them if that is set, and has kin-openapi judge the mock's answers.
func (c tally) survey(t *testing.T, path string, limit int) {
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: path})
	if err != nil {
		t.Fatal(err)
	}
	oracle, err := openapi3.NewLoader().LoadFromFile(path)
	if err != nil {
		t.Logf("kin-openapi cannot load the document: %.200v", err)
	}
	stride := 1
	if limit > 0 {
		stride += len(cat.Tools) / (limit + 1)
	}
	api := mocktest.New(t, cat)
	var sent *http.Request
	var answer *http.Response
	var reached bool
	transport := httpmock.NewMockTransport()
	transport.RegisterNoResponder(func(r *http.Request) (*http.Response, error) {
		var err error
		sent = r
		if answer, err = api.Client().Transport.RoundTrip(r); err != nil {
			return nil, err
		}
		// The answer is judged here; the bridge need not follow it up.
		return httpmock.NewStringResponse(http.StatusNoContent, ""), nil
	})
	b, err := bridge.New(cat, bridge.Options{BaseURL: api.URL(), HTTPClient: &http.Client{Transport: transport}})
	for i := 0; i < len(cat.Tools); i += stride {
		if err != nil {
			t.Fatal(err)
		}
		tool := cat.Tools[i]
		answer, reached = nil, false
		api.On(tool.Name, func(r *http.Request) (*http.Response, error) { reached = true; return api.Mock(r) })
		result := b.Call(t.Context(), tool.Name, arguments(t, tool))
		api.On(tool.Name, nil)
		outcome, why := unsent, result.Text
		if answer != nil {
			outcome, why = judge(t, oracle, tool, sent, answer)
		}
		if outcome == misfit && hasTwin(cat, tool) {
			outcome = twin
		} else if answer != nil && !reached {
			outcome, why = astray, sent.URL.String()
		}
		if c[outcome]++; outcome != fits && outcome != unwritten && oracle != nil {
			t.Logf("%s: %s %s: %.400s", outcome, tool.Method, tool.Path, strings.Join(strings.Fields(why), " "))
		}
	}
}

// hasTwin reports whether another operation's path differs only in the names
// of its variables, which OpenAPI forbids.
func hasTwin(cat *catalog.Catalog, tool *catalog.Tool) bool {
	outline := func(t *catalog.Tool) string {
		return t.Method + catalog.Expand(t.Path, func(string) string { return "{}" })
	}
	return slices.ContainsFunc(cat.Tools, func(other *catalog.Tool) bool { return other != tool && outline(other) == outline(tool) })
}

// arguments fills in all that a tool takes, by asking a second mock for an
// answer that has the tool's input schema.
func arguments(t *testing.T, tool *catalog.Tool) json.RawMessage {
	input := bytes.ReplaceAll(tool.Shapes().Input, []byte(`"$ref":"#/$defs/`), []byte(`"$ref":"#/input/$defs/`))
	document := fmt.Appendf(nil, `{"openapi":"3.1.0","input":%s,"paths":{"/":{"get":{"responses":{"200":{"content":{"application/json":{"schema":{"$ref":"#/input"}}}}}}}}}`, input)
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: document})
	if err != nil {
		t.Fatal(err)
	}
	handler, err := mock.New(cat)
	if err != nil {
		t.Fatal(err)
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/", nil))
	return recorder.Body.Bytes()
}

func judge(t *testing.T, oracle *openapi3.T, tool *catalog.Tool, sent *http.Request, answer *http.Response) (outcome, why string) {
	body, _ := io.ReadAll(answer.Body)
	if answer.StatusCode >= 400 {
		return refused, string(body)
	}
	if oracle == nil || oracle.Paths.Value(tool.Path) == nil {
		return unjudged, "no such path"
	}
	mediaType := answer.Header.Get("Content-Type")
	isJSON := catalog.FormatOf(mediaType) == catalog.JSON
	if essence, _, _ := strings.Cut(mediaType, ";"); isJSON {
		openapi3filter.RegisterBodyDecoder(essence, openapi3filter.JSONBodyDecoder)
	}
	operation := oracle.Paths.Value(tool.Path).GetOperation(tool.Method)
	if !slices.ContainsFunc(slices.Collect(maps.Keys(operation.Responses.Map())), func(status string) bool { return strings.ContainsAny(status[:1], "23d") }) {
		return unwritten, ""
	}
	err := openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: sent, Route: &routers.Route{Spec: oracle, Operation: operation}},
		Status:                 answer.StatusCode,
		Header:                 answer.Header,
		Body:                   io.NopCloser(bytes.NewReader(body)),
		Options: &openapi3filter.Options{
			IncludeResponseStatus:   true,
			ExcludeResponseBody:     !isJSON,
			SchemaValidationOptions: []openapi3.SchemaValidationOption{openapi3.EnableFormatValidation(), openapi3.SetSchemaRegexCompiler(compile)},
		},
	})
	if err != nil {
		return misfit, err.Error()
	}
	return fits, ""
}

// compile passes over a pattern that Go cannot read, so that the rest of the
// answer is still judged.
func compile(pattern string) (openapi3.RegexMatcher, error) {
	if re, err := regexp.Compile(pattern); err == nil {
		return re, nil
	}
	return regexp.Compile("")
}
