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
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/mock"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

var (
	errRefused = errors.New("the first call was refused")
	errEndless = errors.New("the walk does not end")
	digits     = regexp.MustCompile(`\d+`)
)

// A mocked API answers in memory, and keeps the last exchange as a page.
type mocked struct {
	handler http.Handler
	page    paging.Page
}

func (m *mocked) RoundTrip(request *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	m.handler.ServeHTTP(answer, request)
	body := answer.Body.Bytes()
	m.page = paging.Page{URL: request.URL, Header: answer.Header(), Body: tree.Read(string(body))}
	return &http.Response{StatusCode: answer.Code, Header: answer.Header(), Body: io.NopCloser(bytes.NewReader(body)), Request: request}, nil
}

func TestWalksOverTheMockEnd(t *testing.T) {
	names := []string{gitHub}
	providers := map[string]int{}
	for _, name := range documents(t, directory, 1<<20) {
		provider, _, _ := strings.Cut(strings.TrimPrefix(name, directory+"/"), "/")
		providers[provider]++
		if providers[provider] <= 5 {
			names = append(names, name)
		}
	}
	if testing.Short() {
		names = names[1:100]
	}
	each(t, names, func(t *testing.T, name string, counts *tally) {
		cat, err := openapi.Load(t.Context(), catalog.Source{Location: locate(name)})
		if err != nil {
			t.Fatal(err)
		}
		api := &mocked{}
		api.handler, err = mock.New(cat)
		if err != nil {
			t.Fatal(err)
		}
		b, err := bridge.New(cat, bridge.Options{BaseURL: "http://127.0.0.1" + mock.BasePath(cat), HTTPClient: &http.Client{Transport: api}})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = b.Close() }()
		for _, tool := range cat.Tools {
			if !hasConvention(tool) {
				continue
			}
			outcome, err := api.walk(t, b, tool)
			if errors.Is(err, errEndless) {
				t.Errorf("%s: %v", tool.Route(), err)
			}
			if err != nil {
				t.Logf("%s %s: %.300q", name, tool.Route(), err)
				outcome = "error: " + digits.ReplaceAllString(err.Error()[:min(len(err.Error()), 24)], "")
			}
			counts.add(outcome, 1, name+" "+tool.Route())
		}
	})
}

func hasConvention(tool *catalog.Tool) bool {
	plan := paging.NewPlan(tool)
	if !plan.MayPage() || tool.Method != http.MethodGet && tool.Method != http.MethodPost || tool.Shapes().Output == nil {
		return false
	}
	_, err := plan.Describe(nil, nil)
	return err == nil
}

func (m *mocked) walk(t *testing.T, b *bridge.Bridge, tool *catalog.Tool) (outcome string, err error) {
	input := gjson.ParseBytes(tool.Detail().Input)
	v := inventor{Rand: rand.New(rand.NewPCG(*seed, 0)), defs: input.Get("$defs").Map()}
	arguments, _ := json.Marshal(v.value(input, 0))
	output := validate.Compile(tool.Shapes().Output)
	walk := paging.NewWalk(tool)
	pages, misfits := 0, 0
	for calls := 0; arguments != nil; calls++ {
		result := b.Call(t.Context(), tool.Name, arguments)
		switch {
		case result.Err != nil && calls == 0:
			return "", errRefused
		case result.Err != nil:
			return "", fmt.Errorf("a later call was refused, with %s: %w", arguments, result.Err)
		case calls == 10:
			return "", errEndless
		}
		if m.page.Body != nil && output.Check(m.page.Body.String(), "") != nil {
			misfits++
		}
		m.page.Arguments = tree.Raw(string(arguments))
		var items *tree.Node
		items, arguments, err = walk.Step(m.page)
		if err != nil {
			return "", err
		}
		pages += min(len(items.Items()), 1)
	}
	switch {
	case misfits > 0:
		return "ended, with a page that does not fit its schema", nil
	case pages > 1:
		return "ended after several pages", nil
	}
	return "ended after one page", nil
}
