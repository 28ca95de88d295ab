package wire

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
)

const (
	promisesJSON = "responses: {200: {description: d, content: {application/json: {schema: {type: object, required: [id], properties: {id: {type: integer}}}}}}}"
	eventsType   = "text/event-stream"
	linesType    = "application/x-ndjson"
	pdf          = "%PDF-1.7\n\xe2\xe3"
)

// reads expects a body to become this text, with no note.
func reads(contentType, body, text string, headers ...string) scene {
	return scene{api: ok(contentType, body, headers...), text: text, blocks: "text"}
}

func compress(encoding, text string) string {
	var b bytes.Buffer
	w := map[string]io.WriteCloser{"gzip": gzip.NewWriter(&b), "zlib": zlib.NewWriter(&b), "flate": must(flate.NewWriter(&b, 1))}[encoding]
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.String()
}

func TestTextAnswers(t *testing.T) {
	play(t, map[string]scene{
		"order and digits": reads(jsonType, "{\n \"z\": 1.10, \"a\": [18446744073709551616, 1E3, -0], \"z\": \"a  b\"}\n", `{"z":1.10,"a":[18446744073709551616,1E3,-0],"z":"a  b"}`),
		"escapes":          reads(jsonType, `["\u00e9\u003c\/\ud83d\ude00\n"]`, `["é</😀\n"]`),
		"lone surrogate":   reads(jsonType, `["a\ud83d"]`, "[\"a\uFFFD\"]"),
		"null":             reads(jsonType, "null", "null"),
		"empty array":      reads(jsonType, "[ ]", "[]"),
		"vendor JSON":      reads("Application/HAL+JSON; charset=UTF-8", `{"a": 1}`, `{"a":1}`),
		"BOM":              reads(jsonType, "\uFEFF{\"a\": 1}", `{"a":1}`),
		"UTF-16 JSON":      reads(jsonType, "\xff\xfe[\x001\x00]\x00", "[1]"),
		"Latin-1 JSON":     reads(jsonType+"; charset=iso-8859-1", "[\"\xe9\"]", `["é"]`),
		"JSON as text":     reads("text/plain", `{"a": 1}`, `{"a":1}`),
		"JSON as HTML":     reads("text/html", `{"a": "<b>"}`, `{"a":"<b>"}`),
		"JSON as bytes":    reads("application/octet-stream", `{"a": 1}`, `{"a":1}`),
		"JSON as nothing":  reads("", `{"a": 1}`, `{"a":1}`),
		"text as it is":    reads("text/plain", "[log] 007\r\n", "[log] 007\r\n"),
		"CSV":              reads("text/csv", "\uFEFFa,b\n", "a,b\n"),
		"Windows-1251":     reads(`text/plain; charset="windows-1251"`, "\xe4\xe0", "да"),
		"Shift JIS":        reads("text/plain; charset=Shift_JIS", "\x82\xa0", "あ"),
		"UTF-16BE":         reads("text/plain; charset=utf-16be", "\x00a\x00\xe9", "aé"),
		"unknown charset":  reads("text/plain; charset=none", "é", "é"),
		"XML's own":        reads("application/xml", "<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>", "<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>"),
		"SVG":              reads("image/svg+xml", "<svg/>", "<svg/>"),
		"unknown text":     reads("application/vnd.shop.diff", "-a\n+b\n", "-a\n+b\n"),
		"lines":            reads(linesType, "{\"a\": 1}\r\n\n2\n", `[{"a":1},2]`),
		"lines as JSON":    reads(jsonType, "{\"a\":1}\n{\"a\":2}\n", `[{"a":1},{"a":2}]`),
		"sequence":         reads("application/json-seq", "\x1e{\n \"a\": 1\n}\n\x1e2\n", `[{"a":1},2]`),
		"gzip":             reads(jsonType, compress("gzip", "[1]"), "[1]", "Content-Encoding: gzip"),
		"x-gzip":           reads(jsonType, compress("gzip", "[1]"), "[1]", "Content-Encoding: x-gzip"),
		"deflate":          reads(jsonType, compress("zlib", "[1]"), "[1]", "Content-Encoding: deflate"),
		"bare deflate":     reads(jsonType, compress("flate", "[1]"), "[1]", "Content-Encoding: deflate"),
		"identity":         reads(jsonType, "[1]", "[1]", "Content-Encoding: identity"),
		"empty":            reads(jsonType, "", "HTTP 200 OK"),
		"blank":            reads(jsonType, "\n", "HTTP 200 OK"),
		"empty gzip":       reads(jsonType, "", "HTTP 200 OK", "Content-Encoding: gzip"),
		"no content":       {route: "DELETE /x", api: answers{reply(204, jsonType, "")}, text: "HTTP 204 No Content"},
		"not modified":     {api: answers{reply(304, "", "")}, text: "HTTP 304 Not Modified"},
		"HEAD":             {route: "HEAD /x", api: ok("video/mp4", "", "Content-Length: 99000000", `ETag: "v1"`), text: "HTTP 200 OK", says: list{"Content-Length: 99000000", `"v1"`}},
		"OPTIONS":          {route: "OPTIONS /x", api: ok("", "", "Allow: GET, PUT"), says: list{"Allow: GET, PUT"}},
		"off its schema":   {op: promisesJSON, api: ok(jsonType, `["other"]`), text: `["other"]`},
		"bad bytes":        {api: ok(jsonType, "[\"\xe9\"]"), text: "[\"\uFFFD\"]", says: list{"not valid utf-8"}},
		"nonsense":         {op: promisesJSON, api: ok(jsonType, "{not json}"), fails: "Error: ", says: list{"not valid JSON: {not json}"}},
		"binary nonsense":  {op: promisesJSON, api: ok(jsonType, "\x00\xff\x01"), fails: "Error: ", says: list{"not valid JSON"}},
		"word as JSON":     {route: "POST /x", op: promisesJSON, api: ok(jsonType, "Created"), text: "Created", says: list{"not valid JSON"}},
		"word as HTML":     {op: promisesJSON, api: ok("text/html", "pong"), text: "pong"},
		"NaN":              {op: promisesJSON, api: ok(jsonType, `{"a": NaN}`), text: `{"a": NaN}`, says: list{"not valid JSON"}},
		"wanted page":      reads("text/html", "<p>a</p>", "<p>a</p>"),
		"offered page":     {op: "responses: {200: {content: {application/json: {}, text/html: {}}}}", api: ok("text/html", "<p>a</p>"), text: "<p>a</p>"},
		"mail":             reads("message/rfc822", "Subject: a", "Subject: a"),
		"login page":       {op: promisesJSON, api: ok("text/html", "<html><style>p{}</style><p>Sign&nbsp;in</p>"), fails: "Error: ", says: list{"web page", "Sign in"}, omits: list{"<p>", "p{}"}},
		"page as JSON":     {op: promisesJSON, api: ok(jsonType, "<html>Down</html>"), fails: "Error: ", says: list{"web page"}},
		"cut-off JSON":     {api: ok(jsonType, `[{"a":1},{"a":2}`), fails: "Error: ", says: list{"cut off"}},
		"cut-off line":     {api: ok(linesType, "{}\n{\"a\":"), fails: "Error: ", says: list{"cut off"}},
		"Brotli":           {api: ok(jsonType, "\x0b\x01\x80", "Content-Encoding: br"), fails: "Error: ", says: list{"br body"}},
		"location":         {route: "POST /x", api: answers{reply(201, "", "", "Location: /x/7")}, text: "HTTP 201 Created", says: list{"Location: /x/7"}},
		"next link":        {api: ok(jsonType, "[]", `Link: </x?p=1>; rel="prev", </x?p=3,4>; title="n"; rel="last next"`), text: "[]", says: list{"Next page: /x?p=3,4"}},
		"second header":    {api: ok(jsonType, "[]", "Link: </a>; rel=next-archive", "Link: </b>; rel=next"), says: list{"Next page: /b"}},
		"last page":        reads(jsonType, "[]", "[]", `Link: </next>; rel="prev"`),
	})
}

func TestErrors(t *testing.T) {
	status := func(code int, contentType, body, text string, headers ...string) scene {
		return scene{route: "POST /x", api: answers{reply(code, contentType, body, headers...)}, fails: "HTTP ", text: text}
	}
	play(t, map[string]scene{
		"problem":     status(409, "application/problem+json", `{"title": "Taken"}`, `HTTP 409: {"title":"Taken"}`),
		"empty":       status(404, "", "", "HTTP 404: Not Found"),
		"page":        status(500, "text/html", "<h1>Oops</h1><script>x()</script>", "HTTP 500: Oops"),
		"JSON page":   status(400, "text/html", `{"want":"<id>"}`, `HTTP 400: {"want":"<id>"}`),
		"broken":      status(400, jsonType, `{"a`, `HTTP 400: {"a`),
		"binary":      status(500, "image/png", png, "HTTP 500: Internal Server Error"),
		"compressed":  status(400, "text/plain", compress("gzip", "no"), "HTTP 400: no", "Content-Encoding: gzip"),
		"stream":      status(400, eventsType, "data: no\n\n", "HTTP 400: data: no"),
		"retry after": status(429, "text/plain", "slow", "HTTP 429: slow\nTry again in 2m0s.", "Retry-After: 120"),
		"long":        {api: answers{reply(400, "text/plain", strings.Repeat("é", 3000))}, fails: "HTTP 400: éé", omits: list{strings.Repeat("é", 2001)}},
	})
}

func TestBinaryAnswers(t *testing.T) {
	const wave = "RIFF\x00\x00\x00\x00WAVEfmt \xff"
	play(t, map[string]scene{
		"image":         {api: ok("image/png", png), blocks: "image/png", text: png},
		"wrong image":   {api: ok("image/jpg", png), blocks: "image/png", text: png},
		"image as data": {api: ok("binary/octet-stream", png), blocks: "image/png", text: png},
		"image as JSON": {api: ok(jsonType, png), blocks: "image/png", text: png},
		"audio":         {api: ok("audio/wav", wave), blocks: "audio/wav", text: wave},
		"embedded":      {api: ok("application/pdf", pdf), blocks: "text resource", says: list{"application/pdf, 11 bytes", pdf}},
		"ASCII PDF":     {api: ok("application/pdf", "%PDF-1.7"), blocks: "text resource"},
		"not UTF-8":     {api: ok("", "a\xe9"), blocks: "text resource", says: list{"a\xe9"}},
		"TIFF":          {api: ok("image/tiff", "II*\x00"), blocks: "text resource"},
		"described":     {api: ok("application/zip", strings.Repeat("\x00", 100_000)), blocks: "text", says: list{"100000 bytes", "HINT: files"}},
		"huge image":    {api: ok("image/png", png+strings.Repeat("\x00", 4<<20)), blocks: "text", says: list{"image/png"}},
	})
}

func TestBinaryAnswersAreSavedInTheFolder(t *testing.T) {
	named := func(name string) http.HandlerFunc {
		return reply(200, "application/pdf", pdf, "Content-Disposition: attachment; "+name)
	}
	folder := t.TempDir()
	_, c := scene{options: bridge.Options{Files: folder}, api: answers{
		named("filename=a.pdf"), named("filename=a.pdf"), named(`filename="../../b.pdf"`), named("filename=.env"), named("filename*=UTF-8''%C3%A9.pdf"), named(""),
	}}.start(t)
	for _, name := range (list{"a.pdf", "a-2.pdf", "b.pdf", "env", "é.pdf", "op.pdf"}) {
		path := filepath.Join(folder, name)
		equal(t, "text", c.call("").all, "application/pdf, 11 bytes, saved as "+path)
		equal(t, name, string(must(os.ReadFile(path))), pdf)
	}
}

func TestStreams(t *testing.T) {
	const chat = "x-mcp: {stream: {text: {field: delta}, end: {data: '[DONE]'}, error: {field: error}}}"
	quick := bridge.Options{Limits: bridge.Limits{StreamIdle: 300 * time.Millisecond}}
	play(t, map[string]scene{
		"events":        {api: drip(eventsType+"; charset=utf-8", nil, "\uFEFFdata: a\r", "\ndata:  b\r\n\r\n: ping\n\nid: 1\nretry: 5\nda", "ta:\xc3", "\xa9\r\r"), text: "a\n b\né"},
		"no blank line": {api: drip(eventsType, nil, "data: a\n\ndata: b\n"), text: "a\nb"},
		"no line end":   {api: drip(eventsType, nil, "data: a\n\ndata: {}"), text: "a\n{}"},
		"half an event": {api: drip(eventsType, nil, "data: a\n\ndata: {\"b"), fails: "Error: the stream broke off", says: list{`{"b`, "Text so far:\na"}},
		"dropped":       {api: drip(eventsType, drop, "data: a\n\n"), fails: "Connection failed: ", says: list{"Text so far:\na"}},
		"silent":        {options: quick, api: drip(eventsType, stall, "data: a\n\n"), fails: "Timeout: ", says: list{"Text so far:\na"}},
		"error event":   {api: drip(eventsType, stall, "data: a\n\nevent: error\ndata: full\n\n"), fails: "Error: ", says: list{"full", "Text so far:\na"}},
		"empty":         {api: drip(eventsType, nil, ": ping\n\n"), text: "HTTP 200 OK"},
		"compressed":    {api: ok(eventsType, compress("gzip", "data: a\n\n"), "Content-Encoding: gzip"), text: "a"},
		"chunk limit":   {options: bridge.Options{Limits: bridge.Limits{StreamMaxChunks: 2}}, api: drip(eventsType, stall, strings.Repeat("data: a\n\n", 3)), text: "a\na", says: list{"limit of 2 chunks"}},
		"byte limit":    {options: bridge.Options{Limits: bridge.Limits{StreamMaxBytes: 3}}, api: drip(eventsType, stall, "data: ééé\n\n"), text: "é", says: list{"limit of 3 bytes"}},
		"rules":         {op: chat, api: drip(eventsType, stall, "data: {\"delta\":\"a\",\"error\":\"\"}\n\ndata: {}\n\ndata: {\"delta\":1.50}\n\ndata: [DONE]\n\n"), text: "a1.50"},
		"no end":        {op: chat, api: drip(eventsType, nil, "data: {\"delta\":\"a\"}\n\n"), fails: "Error: ", says: list{"[DONE]", "Text so far:\na"}},
		"error field":   {op: chat, api: drip(eventsType, nil, "data: {\"error\":\"full\"}\n\n"), fails: "Error: the stream reported an error: full"},
		"blank lines":   {op: `x-mcp: {stream: {text: {field: l}, separator: "\n"}}`, api: drip(eventsType, nil, "data: {\"l\":\"a\"}\n\ndata: {\"l\":\"\"}\n\ndata: {\"l\":\"b\"}\n\n"), text: "a\n\nb"},
		"lines":         {api: drip(linesType, nil, "{\"a\": 1}\n{\"a\"", ": 2}"), text: `[{"a":1},{"a":2}]`},
		"text at end":   {op: "x-mcp: {stream: {text: {field: t}, end: {field: done}}}", api: drip(linesType, stall, `{"t":"a","done":false}`+"\n", `{"t":"b","done":true}`+"\n"), text: "ab"},
	})
}

func TestLimits(t *testing.T) {
	endless := func(piece string) http.HandlerFunc {
		piece = strings.Repeat(piece, 64<<10/len(piece)+1)
		return func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = io.WriteString(w, piece)
			}
		}
	}
	zeros := compress("gzip", strings.Repeat("0", 1<<20))
	past := func(limit string, api answers) scene {
		return scene{api: api, options: bridge.Options{Limits: bridge.Limits{Timeout: time.Minute}}, fails: "Error: ", says: list{limit}}
	}
	// These bodies never end, so a refusal shows that reading stops.
	play(t, map[string]scene{
		"stated body": past("32 MiB", ok(jsonType, "", "Content-Length: 1000000000000")),
		"body":        past("32 MiB", drip(jsonType, endless("0"))),
		"compressed body": past("32 MiB", answers{func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", jsonType)
			w.Header().Set("Content-Encoding", "gzip")
			endless(zeros)(w, r)
		}}),
		"event":   past("16 MiB", drip(eventsType, endless("data: a\n"))),
		"line":    past("32 MiB", drip(linesType, endless("0"), "[")),
		"nesting": past("10,000 levels", ok(jsonType, strings.Repeat("[", 1<<20))),
	})
}

func TestStructured(t *testing.T) {
	for want, api := range map[string]answers{
		`{"id":"off schema"}`: ok(jsonType, `{"id": "off schema"}`),
		`{"result":[1]}`:      ok(jsonType, "[1]"),
		`{"result":"a"}`:      ok("text/plain", "a"),
		`{"_notes":"Location: /y","result":"HTTP 200 OK"}`: ok("", "", "Location: /y"),
		`null`: {reply(404, jsonType, "{}")},
	} {
		_, c := scene{op: promisesJSON, api: api, options: bridge.Options{Structured: true}}.start(t)
		equal(t, "structured", string(must(json.Marshal(c.call("").StructuredContent))), want)
		equal(t, "schema", string(must(json.Marshal(must(c.ListTools(t.Context(), nil)).Tools[0].OutputSchema))), `{"properties":{"id":{}},"type":"object"}`)
	}
	_, c := scene{op: promisesJSON}.start(t)
	equal(t, "by default", c.call("").StructuredContent, nil)
	equal(t, "default schema", must(c.ListTools(t.Context(), nil)).Tools[0].OutputSchema, nil)
}
