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
"/rows":{"get":{"operationId":"rows","parameters":[{"name":"bytes","in":"query","schema":{"type":"integer"}}],"responses":{"200":{"description":"ok"}}}},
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
		body, _ := bodies.LoadOrStore(size, sync.OnceValue(func() string { return rows(size) }))
		answer(w, body.(func() string)())
	})
	mux.HandleFunc("/events", func(w http.ResponseWriter, r *http.Request) {
		count, _ := strconv.Atoi(r.FormValue("count"))
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, strings.Repeat("event: delta\r\ndata: {\"content\":\"a few words \"}\r\n\r\n", count))
	})
	return mux
}
