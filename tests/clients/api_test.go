//go:build clients && linux

package clients

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
)

// manyRows is more than fits in one result of any client.
const manyRows = 700

// The fillers differ in what they cost in bytes, in UTF-16 and in a JSON string.
const (
	plainFiller   = "Some plain words that take one byte each, wherever they go."
	foreignFiller = `表示される文字は三バイトです。表示される文字は三バイトです。😀😀😀😀😀😀 "\"\"`
)

const document = `{
	"openapi": "3.1.0",
	"info": {"title": "Rows", "version": "1"},
	"paths": {
		"/array": {"get": {"operationId": "array"}, "post": {"operationId": "write"}},
		"/large": {"get": {"operationId": "large"}},
		"/foreign": {"get": {"operationId": "foreign"}},
		"/stream": {"get": {"operationId": "stream"}},
		"/broken": {"get": {"operationId": "broken"}},
		"/refused": {"get": {"operationId": "refused"}},
		"/image": {"get": {"operationId": "image"}},
		"/wide": {"get": {"operationId": "wide", "parameters": %s}},
		"/jobs": {"post": {"operationId": "start_job", "x-mcp": {"poll": {
			"tool": "get_job", "arguments": {"id": "id"}, "status": "status", "running": ["running"],
			"text": "text", "notes": {"job_id": "id"}
		}}}},
		"/jobs/{id}": {"get": {"operationId": "get_job", "parameters": [
			{"name": "id", "in": "path", "required": true, "schema": {"type": "string"}}
		]}}
	}
}`

// wideParameters make a schema of about 9,000 bytes.
func wideParameters() string {
	var parameters []string
	for i := range 40 {
		description := fmt.Sprintf("Filter number %d. %s", i, strings.Repeat(plainFiller, 3))
		parameters = append(parameters, fmt.Sprintf(`{"name":"f%d","in":"query","description":%q,"schema":{"type":"string"}}`, i, description))
	}
	return jsonArray(parameters)
}

func newAPI() http.Handler {
	mux := http.NewServeMux()
	answer := func(pattern string, status int, mediaType, body string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		})
	}
	const jsonType, streamType = "application/json", "text/event-stream"
	many := rows(manyRows, plainFiller)
	events := "data: " + strings.Join(many, "\n\ndata: ") + "\n\n"

	answer("/array", http.StatusOK, jsonType, jsonArray(rows(2, plainFiller)))
	answer("/large", http.StatusOK, jsonType, `{"items":`+jsonArray(many)+`}`)
	answer("/foreign", http.StatusOK, jsonType, jsonArray(rows(manyRows, foreignFiller)))
	answer("/stream", http.StatusOK, streamType, events)
	answer("/broken", http.StatusOK, streamType, events+"event: error\ndata: out of fuel\n\n")
	answer("/refused", http.StatusConflict, jsonType, `["it is locked"]`)
	answer("/image", http.StatusOK, "image/png", picture())
	answer("/jobs", http.StatusAccepted, jsonType, `{"id":"j7","status":"running"}`)
	answer("/jobs/j7", http.StatusOK, jsonType, `{"id":"j7","status":"done","text":`+asJSON(strings.Join(many, "\n"))+`}`)
	return mux
}

// rows have an id that JavaScript would round.
func rows(count int, filler string) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = fmt.Sprintf(`{"id":9007199254740993,"mark":"(row %d)","text":%s}`, i, asJSON(filler))
	}
	return all
}

func picture() string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 32, 32)))
	return file.String()
}

func jsonArray(items []string) string { return "[" + strings.Join(items, ",") + "]" }

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
