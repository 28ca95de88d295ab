package wire

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
)

// compoundOf returns a document whose tool "op" is a compound of the read "list" and the write "change".
func compoundOf(write, arguments string) string {
	return `openapi: 3.1.0
x-mcp:
  compounds:
    op:
      input: {properties: {given: {}}}
      parts:
        rows: {tool: list}
        done: {tool: change, arguments: ` + arguments + `}
paths:
  /rows: {get: {operationId: list}}
  /items:
    ` + write + `:
      operationId: change
      parameters: [{name: ids, in: query, schema: {}}]
      requestBody: {content: {application/json: {schema: {}}}}
`
}

// callCompound returns the result and the write's request, if one was sent.
func callCompound(t *testing.T, document, args string, options bridge.Options, list http.HandlerFunc) (result, *received) {
	a := newAPI(t, list, done)
	options.BaseURL = a.URL
	r := connect(t, load(t, document), options).call(args)
	for _, request := range a.requests() {
		if request.Method != http.MethodGet {
			return r, &request
		}
	}
	return r, nil
}

func TestACompoundNeverDropsAFilter(t *testing.T) {
	document := compoundOf("delete", "{ids: $parts.rows.ids}")
	for _, ids := range (list{"null", "[]", "{}", "[null]", `""`, `[1,null]`, `{"owner":null,"state":"open"}`}) {
		r, write := callCompound(t, document, "", bridge.Options{}, reply(200, jsonType, `{"ids":`+ids+`}`))
		if write != nil || !r.IsError || !strings.Contains(r.first, "$parts.rows.ids is or holds an empty value") {
			t.Errorf("%s: sent %v, and got %s", ids, write, r.all)
		}
	}
	r, write := callCompound(t, compoundOf("delete", "{ids: $args.given}"), `{"given":[]}`, bridge.Options{}, done)
	if write != nil || !strings.Contains(r.first, "leave it out if no filter is meant") {
		t.Errorf("an empty argument: sent %v, and got %s", write, r.all)
	}
}

func TestAPathIsTheSameInPartsAndInFields(t *testing.T) {
	const body = `{"items":[{"id":7,"n":0},{"id":8}],"@odata.nextLink":"n"}`
	for path, want := range map[string][2]string{
		"items.0.id":      {"ids=7", `{"items":[{"id":7}]}`},
		"items[0].id":     {"ids=7", `{"items":[{"id":7}]}`},
		"items.id":        {"ids=7&ids=8", `{"items":[{"id":7},{"id":8}]}`},
		"@odata.nextLink": {"ids=n", `{"@odata.nextLink":"n"}`},
	} {
		_, write := callCompound(t, compoundOf("delete", "{ids: '$parts.rows."+path+"'}"), "", bridge.Options{}, reply(200, jsonType, body))
		equal(t, path, write.URL.RawQuery, want[0])
		_, c := scene{api: ok(jsonType, body)}.start(t)
		equal(t, path, c.call(`{"_fields":"`+path+`"}`).all, want[1])
	}
}

func rows(count int) string {
	var lines strings.Builder
	for n := range count {
		fmt.Fprintf(&lines, "{\"n\":%d}\n", n)
	}
	return lines.String()
}

func TestAWriteGetsAllRowsOrNone(t *testing.T) {
	document := compoundOf("put", "{body: $parts.rows}")
	_, write := callCompound(t, document, "", bridge.Options{}, drip(linesType, nil, rows(1500))[0])
	equal(t, "rows", strings.Count(write.body, `"n"`), 1500)

	quick := bridge.Options{Limits: bridge.Limits{Timeout: brief, StreamIdle: brief, StreamMaxChunks: 2}}
	for name, list := range map[string]answers{
		"lines that stall": drip(linesType, stall, rows(3)),
		"a watch":          drip(jsonType, stall, rows(3)),
		"a log":            drip("text/plain", stall, "a\n"),
		"events":           drip(eventsType, stall, strings.Repeat("data: a\n\n", 3)),
		"a range":          {reply(206, "text/plain", "abc")},
		"bytes":            ok("application/pdf", pdf),
		"nothing":          {reply(204, "", "")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r, write := callCompound(t, document, "", quick, list[0]); write != nil || !r.IsError || !strings.Contains(r.first, "not run") {
				t.Errorf("sent %v, and got %s", write, r.all)
			}
		})
	}
}

func TestAnEmptyFilterOnAWriteIsRefused(t *testing.T) {
	deletes := func(parameter, value string) scene {
		return scene{route: "DELETE /x", op: params("name: p, " + parameter), args: `{"p":` + value + `}`, refused: "p: an empty list or object"}
	}
	play(t, map[string]scene{
		"list":        deletes("in: query, schema: {type: array}", "[]"),
		"in a string": deletes("in: query, schema: {type: array}", `"[]"`),
		"of nulls":    deletes("in: query", "[null]"),
		"object":      deletes("in: query, schema: {type: object}", "{}"),
		"nested":      deletes("in: query, style: deepObject", `{"state":"open","ids":[]}`),
		"required":    deletes("in: query, required: true, explode: false", "[]"),
		"header":      deletes("in: header", "[]"),
		"as JSON":     deletes("in: query, content: {application/json: {}}", "{}"),
		"on a read":   {op: params("name: p, in: query"), args: `{"p":[]}`, target: "/x"},
		"in a body":   {route: "PUT /x", op: takes(jsonType, object("p: {}")), args: `{"p":[]}`, body: `{"p":[]}`},
	})
}

func TestAMaskIsNotWrittenBack(t *testing.T) {
	puts := func(args string) scene {
		return scene{route: "PUT /x", op: params("name: q, in: query") + "," + takes(jsonType, object("a: {}")), args: args, refused: "it holds [masked]"}
	}
	play(t, map[string]scene{
		"field":     puts(`{"a":"[masked]"}`),
		"nested":    puts(`{"a":{"hooks":[{"url":"https://h/?key=[masked]"}]}}`),
		"escaped":   puts(`{"a":"\u005bmasked]"}`),
		"in a URL":  puts(`{"a":"https://h/?key=%5Bmasked%5D"}`),
		"in base64": puts(`{"a":"a2V5PVttYXNrZWRdCg=="}`),
		"parameter": puts(`{"q":"[masked]"}`),
		"on a read": {op: params("name: q, in: query"), args: `{"q":"[masked]"}`},
	})
	// Between parts nothing is masked, so the record goes back as it came.
	r, write := callCompound(t, compoundOf("put", "{body: $parts.rows}"), "", withKey, reply(200, jsonType, `{"key":"`+secret+`"}`))
	equal(t, "body", write.body, `{"key":"`+secret+`"}`)
	equal(t, "result", r.first, `{"rows":{"key":"[masked]"},"done":"done"}`)
}

func TestOnlySecretsAreMasked(t *testing.T) {
	const plain = `{"date":"2022-11-28","type":"application/vnd.shop+json","prefer":"return=minimal","user":"alice.smith"}`
	headers := map[string]string{"X-Api-Version": "2022-11-28", "Accept": "application/vnd.shop+json", "Prefer": "return=minimal"}
	sent := list{"X-Api-Version: 2022-11-28", "Accept: application/vnd.shop+json"}
	play(t, map[string]scene{
		"from variables": {options: credentials(bridge.Credentials{Key: "alice.smith:pw", Headers: headers}), api: ok(jsonType, plain), text: plain, blocks: "text", headers: sent},
		"constants":      {options: bridge.Options{Headers: headers}, api: ok(jsonType, plain), text: plain, blocks: "text", headers: sent},
		"a number":       {options: credentials(bridge.Credentials{Key: "12345678"}), api: ok(jsonType, `{"pin":12345678,"n":1}`), args: `{"_fields":"pin"}`, text: `{"pin":"[masked]"}`},
		"an unknown one": {options: credentials(bridge.Credentials{Headers: map[string]string{"X-Shop": secret}}), api: ok("text/plain", secret), text: "[masked]"},
	})
}

func TestAConstantHeaderCannotHoldACredential(t *testing.T) {
	cat := load(t, scene{root: "components: {securitySchemes: {k: {type: apiKey, in: header, name: X-Shop}}}"}.document())
	for name, value := range map[string]string{"Authorization": secret, "X-Api-Key": secret, "X-Any": "Bearer " + secret, "x-shop": secret} {
		_, err := bridge.New(cat, bridge.Options{Headers: map[string]string{name: value}})
		if hints.For(err) != "HINT: secret header" || strings.Contains(err.Error(), secret) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// uvicorn closes a connection after a 500, and does not say that it will.
func TestAWriteDoesNotReuseAConnectionAfterA5xx(t *testing.T) {
	for _, body := range (list{"Internal Server Error", ""}) {
		var crashed sync.Map
		a, c := scene{route: "POST /x", api: answers{func(w http.ResponseWriter, r *http.Request) {
			if _, again := crashed.LoadOrStore(r.RemoteAddr, true); again {
				drop(w, r)
			}
			reply(500, "text/plain", body)(w, r)
		}}}.start(t)
		for range 30 {
			equal(t, "text", c.call("").first, "HTTP 500: Internal Server Error")
		}
		equal(t, "requests", len(a.requests()), 30)
	}
}

func TestARedirectAfterAWriteSaysThatItMayBeDone(t *testing.T) {
	says := list{"The write may have been done"}
	play(t, map[string]scene{
		"302":            {route: "POST /x", api: answers{redirect(302, "/y")}, fails: "HTTP 302", says: says},
		"303 elsewhere":  {route: "POST /x", api: answers{redirect(303, "http://127.0.0.1:1/y")}, fails: "HTTP 303", says: says},
		"303 to nothing": {route: "POST /x", api: answers{redirect(303, "/y"), reply(404, "", "")}, requests: 2, fails: "HTTP 404", says: says},
		"a read":         {api: answers{redirect(302, "http://127.0.0.1:1/y")}, fails: "HTTP 302", omits: says},
	})
}
