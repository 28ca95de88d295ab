package wire

import (
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
)

const (
	linked   = `{"id":1,"html_url":"h","user":{"login":"l","repos_url":"r"}}`
	unlinked = `{"id":1,"user":{"login":"l"}}`
	noLinks  = `x-mcp: {fields: "-**.*_url,-node_id"}`
	showsAll = `Default fields shown; all: _fields="*"`
)

func linkedRows(count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(`{"id":%d,"html_url":"https://example.com/%d"}`, i, i)
	}
	return "[" + strings.Join(items, ",") + "]"
}

func TestDefaultFields(t *testing.T) {
	api := ok(jsonType, linked)
	play(t, map[string]scene{
		"the API's":           {root: noLinks, api: api, text: unlinked, says: list{showsAll}, omits: list{"nothing"}},
		"the tool's":          {root: noLinks, op: "x-mcp: {fields: html_url}", api: api, text: `{"html_url":"h"}`, says: list{showsAll}},
		"opted out":           {root: noLinks, op: `x-mcp: {fields: "*"}`, api: api, text: linked, blocks: "text"},
		"all":                 {root: noLinks, args: `{"_fields":"*"}`, api: api, text: linked, blocks: "text"},
		"the caller's":        {root: noLinks, args: `{"_fields":"-user,-node_id"}`, api: api, text: `{"id":1,"html_url":"h"}`, says: list{"matched nothing: -node_id"}, omits: list{"Default"}},
		"nothing left out":    {root: noLinks, api: ok(jsonType, unlinked), text: unlinked, blocks: "text"},
		"nothing matched":     {root: "x-mcp: {fields: 'name,user.name'}", api: api, text: linked, blocks: "text"},
		"some matched":        {root: "x-mcp: {fields: 'id,user.name'}", api: api, text: `{"id":1}`, omits: list{"nothing"}},
		"only its exclusions": {root: "x-mcp: {fields: 'name,-**.*_url'}", api: api, text: unlinked},
		"text":                {root: noLinks, api: ok("text/plain", "a_url"), text: "a_url", blocks: "text"},
		"a write":             {root: noLinks, route: "POST /x", api: api, text: unlinked, says: list{"Default fields shown; all: read_answer"}, omits: list{`"*"`}},
		"a one-shot write":    {root: noLinks, route: "POST /x", options: bridge.Options{OneShot: true}, api: api, text: linked, blocks: "text"},
		"a whole write":       {route: "POST /x", args: `{"_fields":"id,*_url,user"}`, api: api, text: linked, blocks: "text"},
	})
}

func TestAResourceHasNoDefaultFields(t *testing.T) {
	_, c := scene{root: noLinks, op: `x-mcp: {fields: id, resource: {uri: "api://x"}}`, api: ok(jsonType, linked)}.start(t)
	resource := must(c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "api://x"}))
	equal(t, "text", resource.Contents[0].Text, linked)
}

func TestACompoundHasItsPartsDefaultsOnce(t *testing.T) {
	const document = `openapi: 3.1.0
x-mcp:
  fields: id,user.login
  compounds:
    op: {parts: {a: {tool: a}, id: {tool: b}, c: {tool: c}, d: {tool: a, arguments: {_fields: html_url}}}}
paths:
  /a: {get: {operationId: a}}
  /b: {get: {operationId: b, x-mcp: {fields: "*"}}}
  /c: {get: {operationId: c, x-mcp: {fields: -user}}}
`
	c := connect(t, load(t, document), bridge.Options{BaseURL: newAPI(t, ok(jsonType, linked)...).URL})
	const asked = `,"d":{"html_url":"h"}}`
	equal(t, "defaults", c.call("").all, `{"a":`+unlinked+`,"id":`+linked+`,"c":{"id":1,"html_url":"h"}`+asked+"\n"+showsAll)
	equal(t, "all", c.call(`{"_fields":"*"}`).all, `{"a":`+linked+`,"id":`+linked+`,"c":`+linked+asked)
}

func TestAWritesDefaultFieldsHoldThroughItsPages(t *testing.T) {
	body := linkedRows(200)
	a, c := scene{root: noLinks, route: "POST /x", options: small, api: ok(jsonType, body)}.start(t)
	first := c.call("")
	calls := nextCall.FindAllStringSubmatch(first.all, -1)
	equal(t, "complaint", strings.Contains(c.callTool("read_answer", calls[0][1]).all, "nothing"), false)
	pages := strings.Join(c.pages(first), "")
	equal(t, "rows", strings.Count(pages, `"id"`), 200)
	equal(t, "links", strings.Count(pages, "_url"), 0)
	all := strings.Join(c.pages(c.callTool("read_answer", calls[1][1])), "")
	equal(t, "all", strings.ReplaceAll(all, "][", ","), body)
	equal(t, "requests", len(a.requests()), 1)
}

func TestALargeAnswerSuggestsFields(t *testing.T) {
	const suggestion = "Large answer: next time pass _fields"
	api := ok(jsonType, linkedRows(800))
	play(t, map[string]scene{
		"links":     {api: api, says: list{suggestion, "-**.*_url"}, omits: list{"Cut"}},
		"cut":       {api: ok(jsonType, linkedRows(2000)), says: list{"Cut", suggestion}},
		"no links":  {api: ok(linesType, rows(3000)), says: list{suggestion}, omits: list{"_url"}},
		"asked":     {api: api, args: `{"_fields":"*"}`, blocks: "text"},
		"resumed":   {api: api, args: `{"_offset":1}`, omits: list{suggestion}},
		"made less": {api: api, root: noLinks, omits: list{suggestion}},
		"text":      {api: ok("text/plain", "rows: "+linkedRows(800)), blocks: "text"},
	})
}
