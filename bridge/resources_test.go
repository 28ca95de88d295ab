package bridge_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// read returns a resource's type and content, or a protocol error.
func (v visitor) read(uri string) string {
	result, err := v.ReadResource(v.t.Context(), &mcp.ReadResourceParams{URI: uri})
	if err != nil {
		return "protocol error: " + err.Error()
	}
	c := result.Contents[0]
	if result.CacheScope != "private" || c.URI != uri || c.Text == "" && c.Blob == nil {
		v.t.Errorf("%s: got %+v with scope %q", uri, c, result.CacheScope)
	}
	return c.MIMEType + " " + c.Text + string(c.Blob)
}

// offered lists the resources, templates and prompts.
func (v visitor) offered() string {
	var all []string
	add := func(name string, err error) {
		if all = append(all, name); err != nil {
			v.t.Fatal(err)
		}
	}
	for r, err := range v.Resources(v.t.Context(), nil) {
		add(r.URI, err)
	}
	for r, err := range v.ResourceTemplates(v.t.Context(), nil) {
		add(r.URITemplate, err)
	}
	for p, err := range v.Prompts(v.t.Context(), nil) {
		add(p.Name, err)
	}
	return "[" + strings.Join(all, " ") + "]"
}

func TestCouncilResources(t *testing.T) {
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		o := openOfficeFor(t, council.Catalog(), bridge.Options{Settings: []byte(`["` + officeKey + `"]`), Limits: bridge.Limits{MaxChars: 500}})
		v := o.visit(way, nil)
		o.has(v.offered(), "[bridge://openapi.json bridge://settings logos://manual logos://profile/{dimension} daily_review]")
		o.has(v.read("bridge://settings"), `application/json ["[masked]"]`)
		o.has(gjson.Get(strings.TrimPrefix(v.read("bridge://openapi.json"), "application/json "), "openapi").Str, "3.")

		long := strings.Repeat("uncut ", 1000)
		o.answer("application/json", `{"content":"# Manual\n`+long+officeKey+`"}`)
		o.has(v.read("logos://manual"), "text/markdown # Manual\n"+long+"[masked]")
		o.answer("application/json", `{"n": 1.10}`)
		o.has(v.read("logos://profile/work%5Fstyle"), `application/json {"n":1.10}`)
		o.has(v.read("logos://manual"), "protocol error", `has no "content"`)
		o.sent("GET /api/manual", "GET /api/profile/work_style", "GET /api/manual")

		for _, uri := range []string{"logos://profile/..", "logos://profile/a%2Fb", "logos://profile/a/b", "logos://profile/", "logos://profile/%zz", "logos://other"} {
			o.has(v.read(uri), "protocol error")
		}
		o.sent()
	})
}

func TestResourceAnswers(t *testing.T) {
	o := openOffice(t, bridge.Options{Limits: bridge.Limits{StreamMaxChunks: 2}})
	v := o.visit(oldStdio, nil)
	for _, c := range [][3]string{
		{"image/png", "\x89PNG\x00", "image/png \x89PNG\x00"},
		{"image/png", "\x89PNG\x00" + officeKey, "withheld"},
		{"text/plain", "", "text/plain "},
		{"text/event-stream", "data: a\n\ndata: b\n\n", " a\nb"},
		{"text/event-stream", "data: a\n\ndata: b\n\ndata: c\n\n", " a\nb\nc"},
		{"text/event-stream", strings.Repeat("data: "+strings.Repeat("x", 1<<20)+"\n\n", 8), "is incomplete"},
	} {
		o.answer(c[0], c[1])
		got := v.read("office://notes/1")
		o.has(got, c[2])
		o.lacks(got, officeKey, "HTTP 200")
	}
	o.api = func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		_, _ = w.Write([]byte("1\n2\n3\n"))
		w.(http.Flusher).Flush() // so that its length is not stated
	}
	o.has(v.read("office://notes/1"), "[1,2,3]")
	for status, want := range map[int]string{404: "Resource not found", 403: "HTTP 403: no [masked]"} {
		o.api = func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "no "+officeKey, status) }
		o.has(v.read("office://notes/1"), "protocol error", want)
	}
}

func TestCouncilPrompt(t *testing.T) {
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		o := openOfficeFor(t, council.Catalog(), bridge.Options{})
		v := o.visit(way, nil)
		for focus, want := range map[string]string{"": "whatever is most urgent", "{focus} & $1": "{focus} & $1"} {
			result, err := v.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "daily_review", Arguments: map[string]string{"focus": focus}})
			o.must(err)
			o.has(result.Messages[0].Content.(*mcp.TextContent).Text, "Focus on: "+want+".")
		}
	})
}

func TestResourcesAndPromptsFollowFiltersAndReloads(t *testing.T) {
	o := openOfficeFor(t, council.Catalog(), bridge.Options{Filter: catalog.Filter{Exclude: []string{"manual"}}})
	v := o.visit(oldStdio, nil)
	o.has(v.offered(), "[bridge://openapi.json logos://profile/{dimension} daily_review]")

	changed := *council.Catalog()
	changed.Tools = slices.Clone(changed.Tools)
	for i, tool := range changed.Tools {
		if uri := map[string]string{"profile_dimension": "logos://me/{dimension}", "health": "logos://{not a name}"}[tool.Name]; uri != "" {
			changed.Tools[i] = new(*tool)
			changed.Tools[i].Resource = &catalog.Resource{URI: uri}
		}
	}
	changed.Prompts = []catalog.Prompt{{Name: "greet", Text: "Hello {who}", Arguments: []catalog.PromptArgument{{Name: "who", Required: true}}}}
	o.must(o.Reload(&changed))
	o.has(v.offered(), "[bridge://openapi.json logos://me/{dimension} greet]")
	o.has(o.logged(), "the resource is not offered")
	_, err := v.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "greet"})
	o.has(fmt.Sprint(err), `missing required argument "who"`)
}
