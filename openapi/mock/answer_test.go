package mock_test

import (
	"fmt"
	"image"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAnswers(t *testing.T) {
	const pet = "{schema: {$ref: '#/components/schemas/Pet'}}"
	const several = "200: {content: {text/event-stream: {example: 'data: 1'}, text/csv: {example: 'a,b'}, application/json: {example: [1]}}}"
	for _, c := range []struct{ responses, accept, want string }{
		{"404: {}, 202: {}, 201: {content: {application/json: " + pet + "}}", "", `201 application/json {"name":"a<b","tags":["tags"]}`},
		{"2XX: {content: {'*/*': {schema: {type: integer}}}}", "", "200 application/json 1"},
		{"default: {content: {application/json: {}}}", "", "200 application/json {}"},
		{"204: {content: {application/json: " + pet + "}}", "", "204"},
		{"404: {}, 302: {}", "", "302"},
		{"404: {}", "", "200"},
		{"200: {content: {application/json: {example: {n: 12345678901234567890.10}}}}", "", `200 application/json {"n":12345678901234567890.10}`},
		{"200: {content: {application/json: {schema: {type: array}, example: '[1, 2]'}}}", "", "200 application/json [1,2]"},
		{"200: {content: {application/json: {schema: {type: integer}, examples: {a: {value: x}, b: {value: 7}}}}}", "", "200 application/json 7"},
		{"200: {content: {application/xml: " + pet + "}}", "", "200 application/xml <Pet><name>a&lt;b</name><tags>tags</tags></Pet>"},
		{"200: {content: {application/xml: {schema: {type: object}, example: <a/>}}}", "", "200 application/xml <a/>"},
		{"200: {content: {application/x-www-form-urlencoded: " + pet + "}}", "", "200 application/x-www-form-urlencoded name=a%3Cb&tags=tags"},
		{"200: {content: {application/jsonl: {example: [1, {}]}}}", "", "200 application/jsonl 1\n{}"},
		{"200: {content: {'*/*': {schema: {type: string, format: binary}}}}", "", "200 application/octet-stream text"},
		{"200: {content: {text/*: {}}}", "", "200 text/plain text"},
		{several, "", "200 application/json [1]"},
		{several, "text/event-stream, application/json", "200 application/json [1]"},
		{several, "application/vnd.other", "200 application/json [1]"},
		{several, "text/*", "200 text/csv a,b"},
		{several, "*/*, text/event-stream", "200 text/event-stream data: 1"},
		{several, "application/json;q=0.5, text/event-stream", "200 text/event-stream data: 1"},
		{several, "application/json;q=0, */*", "200 text/csv a,b"},
	} {
		handler := serve(t, `components: {schemas: {Pet: {properties: {name: {example: a<b}, tags: {items: {type: string}}}}}}
paths: {/a: {get: {responses: {`+c.responses+"}}}}")
		r := send(handler, "GET /a", "", "Accept: "+c.accept)
		expect(t, c.responses+" "+c.accept, strings.TrimSpace(fmt.Sprint(r.Code, " ", r.Header().Get("Content-Type"), " ", r.Body)), c.want)
	}
}

func TestImages(t *testing.T) {
	for declared, want := range map[string]string{"png": "png", "gif": "gif", "jpeg": "jpeg", "jpg": "jpeg", "*": "png", "tiff": "png"} {
		r := send(serve(t, "paths: {/a: {get: {responses: {200: {content: {image/"+declared+": {}}}}}}}"), "GET /a", "")
		_, format, err := image.Decode(r.Body)
		if err != nil || format != want || r.Header().Get("Content-Type") != "image/"+want {
			t.Errorf("image/%s gave %s as %s: %v", declared, format, r.Header().Get("Content-Type"), err)
		}
	}
}

func TestHeaders(t *testing.T) {
	r := send(serve(t, `
paths:
  /a:
    head:
      responses:
        200:
          content: {text/plain: {}}
          headers:
            X-Age: {schema: {type: integer, minimum: 5}}
            X-List: {example: [a, "b\nc"], schema: {type: array}}
            Link: {example: '<https://elsewhere.test>; rel="next"'}
            Content-Length: {schema: {type: integer}}
`), "HEAD /a", "")
	expect(t, "headers and body", fmt.Sprint(r.Header(), r.Body), "map[Content-Type:[text/plain] X-Age:[5] X-List:[a,b c]] ")
}

// A flushMarker writes a bar wherever the response is flushed.
type flushMarker struct{ *httptest.ResponseRecorder }

func (f flushMarker) Flush() { f.Body.WriteByte('|') }

func TestStreams(t *testing.T) {
	for media, want := range map[string]string{
		`{example: ": hi\r\n\r\nevent: a\r\ndata: 1\r\n\r\ndata: 2"}`:              ": hi\n\n|event: a\ndata: 1\n\n|data: 2\n\n|",
		`{example: "two\nlines"}`:                                                  "data: two\ndata: lines\n\n|",
		`{schema: {type: array, minItems: 2, items: {type: integer}}}`:             "data: 1\n\n|data: 2\n\n|",
		`{itemSchema: {properties: {event: {const: tick}, data: {type: string}}}}`: "event: tick\ndata: data\n\n|",
	} {
		w := flushMarker{httptest.NewRecorder()}
		serve(t, "paths: {/a: {get: {responses: {200: {content: {text/event-stream: "+media+"}}}}}}").ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/a", nil))
		expect(t, media, w.Body.String(), want)
	}
}
