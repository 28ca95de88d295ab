package main

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

const document = `{"openapi":"3.0.3","info":{"title":"bench","version":"1"},"paths":{
"/small":{"get":{"operationId":"small","responses":{"200":{"description":"ok"}}}},
"/large":{"get":{"operationId":"large","responses":{"200":{"description":"ok"}}}},
"/slow/":{"get":{"operationId":"slow","responses":{"200":{"description":"ok"}}}},
"/rows":{"parameters":[{"name":"bytes","in":"query","schema":{"type":"integer"}},{"name":"form","in":"query","schema":{"type":"string"}}],
  "get":{"operationId":"rows","responses":{"200":{"description":"ok"}}},"post":{"operationId":"store","responses":{"200":{"description":"ok"}}}},
"/pages":{"get":{"operationId":"pages","parameters":[{"name":"count","in":"query","schema":{"type":"integer"}},{"name":"page","in":"query","schema":{"type":"integer"}}],"responses":{"200":{"description":"ok"}}}},
"/attach":{"post":{"operationId":"attach","responses":{"200":{"description":"ok"}},"requestBody":{"content":{"multipart/form-data":{"schema":
  {"type":"object","properties":{"file":{"type":"string","format":"binary"}}}}}}}},
"/events":{"get":{"operationId":"events","parameters":[{"name":"count","in":"query","schema":{"type":"integer"}}],"responses":{"200":{"description":"ok"}}}},
"/upload":{"post":{"operationId":"upload","responses":{"200":{"description":"ok"}},"requestBody":{"content":{"application/json":{"schema":
  {"type":"object","properties":{"items":{"type":"array","items":{"type":"object","required":["id"],"properties":{"id":{"type":"integer"},"name":{"type":"string"}}}}}}}}}}}}}`

// rows returns a list of records of about that many bytes.
func rows(size int) string {
	var b strings.Builder
	for i := 0; b.Len() < size-150; i++ {
		fmt.Fprintf(&b, `,{"id":%d,"name":"part %d","price":%d.95,"in_stock":true,"tags":["steel","metric"],"updated":"2026-05-12T14:30:00Z","note":"Hex bolt, zinc plated"}`, 1000+i, i, i%90)
	}
	return `{"items":[` + b.String()[1:] + `]}`
}

// key is the bridge's credential.
const key = "a-key-for-the-benchmark"

// rowsIn returns those records as JSON Lines, with the key in each, or as they are.
func rowsIn(form string, size int) string {
	list := rows(size)
	switch form {
	case "lines":
		return strings.NewReplacer(`{"items":[`, "", "},{", "}\n{", "}]}", "}\n").Replace(list)
	case "leaky":
		return strings.ReplaceAll(list, "Hex bolt, zinc plated", key)
	}
	return list
}

// partDelay is how long each part of the compound takes.
const partDelay = 50 * time.Millisecond

func newAPI() http.Handler {
	mux := http.NewServeMux()
	answer := func(w http.ResponseWriter, body string) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = io.WriteString(w, body)
	}
	fixed := func(pattern, body string, delay time.Duration) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			time.Sleep(delay)
			answer(w, body)
		})
	}
	fixed("/small", rows(1100), 0)
	fixed("/large", rows(40_000), 0)
	fixed("/", rows(1100), 0)
	fixed("/slow/", rows(1100), partDelay)
	fixed("/query/run", `{"id":"iq-1","status":"running"}`, 0)
	fixed("/query/iq-1", `{"id":"iq-1","status":"done","markdown":"Done."}`, 0)
	var bodies sync.Map
	mux.HandleFunc("/rows", func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.FormValue("bytes"))
		form := r.FormValue("form")
		made, _ := bodies.LoadOrStore(r.URL.RawQuery, sync.OnceValue(func() string { return rowsIn(form, size) }))
		body := made.(func() string)()
		switch form {
		case "lines":
			w.Header().Set("Content-Type", "application/x-ndjson")
		case "chunked":
			w.Header().Set("Content-Type", "application/json")
		default:
			answer(w, body)
			return
		}
		_, _ = io.WriteString(w, body)
	})
	onePage := rows(15_000)
	mux.HandleFunc("/pages", func(w http.ResponseWriter, r *http.Request) {
		count, _ := strconv.Atoi(r.FormValue("count"))
		page, _ := strconv.Atoi(r.FormValue("page"))
		page = max(page, 1)
		if page < count {
			w.Header().Set("Link", fmt.Sprintf(`</pages?count=%d&page=%d>; rel="next"`, count, page+1))
		}
		answer(w, strings.ReplaceAll(onePage, `"id":`, `"id":`+strconv.Itoa(page)))
	})
	mux.HandleFunc("/events", func(w http.ResponseWriter, r *http.Request) {
		count, _ := strconv.Atoi(r.FormValue("count"))
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, strings.Repeat("event: delta\r\ndata: {\"content\":\"a few words \"}\r\n\r\n", count))
	})
	return mux
}
