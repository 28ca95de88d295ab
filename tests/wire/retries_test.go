package wire

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
)

var done = reply(200, "text/plain", "done")

func TestRetries(t *testing.T) {
	short := reply(200, jsonType, "[1]", "Content-Length: 9")
	quick := bridge.Options{Limits: bridge.Limits{Timeout: 500 * time.Millisecond}}
	scenes := map[string]scene{
		"dropped":          {api: answers{drop, done}, requests: 2, text: "done"},
		"cut short":        {api: answers{short, done}, requests: 2, text: "done"},
		"always cut short": {api: answers{short}, requests: 4, fails: "Connection failed: "},
		"always busy":      {api: answers{reply(503, "text/plain", "busy", "Retry-After: 0")}, requests: 4, fails: "HTTP 503: busy"},
		"HEAD":             {route: "HEAD /x", api: answers{drop, done}, requests: 2},
		"with its body":    {op: takes(jsonType, object("a: {}")), args: `{"a":1}`, api: answers{drop, done}, requests: 2, body: `{"a":1}`},
		"date":             {api: answers{reply(429, "", "", "Retry-After: Mon, 01 Jan 2001 00:00:00 GMT"), done}, requests: 2},
		"no number":        {api: answers{reply(429, "", "", "Retry-After: NaN"), done}, requests: 2},
		"too long a wait":  {api: answers{reply(429, "", "", "Retry-After: 3600"), done}, fails: "HTTP 429", says: list{"1h0m0s"}},
		"500":              {api: answers{reply(500, "", ""), done}, fails: "HTTP 500"},
		"time-out":         {options: quick, api: answers{stall}, fails: "Timeout: "},
		"slow body":        {options: quick, api: drip(jsonType, stall, "["), fails: "Timeout: "},
		"write time-out":   {route: "POST /x", options: quick, api: answers{stall}, fails: "Timeout: ", says: list{"outcome is unknown"}},
		"write cut short":  {route: "POST /x", api: answers{short, done}, fails: "Connection failed: ", says: list{"do not repeat"}},
	}
	for _, status := range []int{429, 502, 503, 504} {
		api := answers{reply(status, "", "", "Retry-After: 0"), done}
		scenes[fmt.Sprint("GET ", status)] = scene{api: api, requests: 2, text: "done"}
		for _, method := range (list{"POST", "PUT", "PATCH", "DELETE"}) {
			scenes[fmt.Sprint(method, " ", status)] = scene{route: method + " /x", api: api, fails: fmt.Sprint("HTTP ", status)}
		}
	}
	play(t, scenes)
}

func TestRetryWaitsAsAsked(t *testing.T) {
	_, c := scene{api: answers{reply(503, "", "", "Retry-After: 0.4"), done}}.start(t)
	started := time.Now()
	equal(t, "text", c.call("").first, "done")
	equal(t, "waited", time.Since(started) >= 400*time.Millisecond, true)
}

// net/http repeats some requests by itself when a connection that it has used
// before is dropped.
func TestNoWriteIsSentTwiceOnAReusedConnection(t *testing.T) {
	const write = "x-mcp: {readOnly: false}"
	body := takes(jsonType, object("a: {}"))
	for name, s := range map[string]scene{
		"POST":              {route: "POST /x", op: body, args: `{"a":1}`},
		"PUT":               {route: "PUT /x"},
		"DELETE":            {route: "DELETE /x"},
		"Idempotency-Key":   {route: "POST /x", op: params("name: Idempotency-Key, in: header") + "," + body, args: `{"Idempotency-Key":"k","a":1}`, headers: list{"Idempotency-Key: k"}},
		"X-Idempotency-Key": {route: "POST /x", options: credentials(bridge.Credentials{Headers: map[string]string{"x-idempotency-key": "k"}}), headers: list{"X-Idempotency-Key: k"}},
		"GET that writes":   {op: write},
		"with a body":       {op: write + "," + body, args: `{"a":1}`},
		"TRACE":             {route: "TRACE /x", op: write},
	} {
		t.Run(name, func(t *testing.T) {
			s.api, s.requests, s.fails, s.says = answers{done, drop, done}, 2, "Connection failed: ", list{"outcome is unknown"}
			a, c := s.start(t)
			c.call(s.args)
			s.checkResult(t, c.call(s.args))
			s.checkRequests(t, a)
			equal(t, "connection", a.last().RemoteAddr, a.requests()[0].RemoteAddr)
		})
	}
}

func TestRefusedConnection(t *testing.T) {
	for _, route := range (list{"GET /x", "POST /x"}) {
		s := scene{route: route, fails: "Connection failed: ", says: list{"Check that the API is running"}, omits: list{"unknown"}}
		a, c := s.start(t)
		a.Close()
		s.checkResult(t, c.call(""))
	}
}

func redirect(status int, to string) http.HandlerFunc { return reply(status, "", "", "Location: "+to) }

func TestRedirectsAndJobs(t *testing.T) {
	write := func(status int, s scene) scene {
		s.route, s.op, s.args, s.api = "POST /x", takes(jsonType, object("a: {}")), `{"a":1}`, answers{redirect(status, "/y"), done}
		return s
	}
	play(t, map[string]scene{
		"read":        {api: answers{redirect(302, "/y?a=1"), done}, requests: 2, target: "/y?a=1", text: "done"},
		"loop":        {api: answers{redirect(302, "/x")}, requests: 10, fails: "HTTP 302"},
		"write, 301":  write(301, scene{fails: "HTTP 301", says: list{"/y was not followed"}}),
		"write, 302":  write(302, scene{fails: "HTTP 302", says: list{"/y was not followed"}}),
		"write, 303":  write(303, scene{requests: 2, target: "/y", headers: list{"Content-Length: "}, text: "done"}),
		"write, 307":  write(307, scene{requests: 2, target: "/y", body: `{"a":1}`, text: "done"}),
		"write, 308":  write(308, scene{requests: 2, target: "/y", body: `{"a":1}`, text: "done"}),
		"job":         {route: "POST /x", api: answers{redirect(202, "jobs/1"), reply(202, "", ""), done}, requests: 3, target: "/jobs/1", text: "done"},
		"no location": {route: "POST /x", api: answers{reply(202, jsonType, `{"id":1}`)}, text: `{"id":1}`},
		"lost job":    {route: "POST /x", api: answers{redirect(202, "/j"), reply(404, "", "")}, requests: 2, fails: "HTTP 404: ", says: list{"from /j", "was accepted"}},
		"failed job":  {route: "POST /x", api: answers{redirect(202, "/j"), reply(500, jsonType, `{"error":"disk"}`)}, requests: 2, fails: "HTTP 500: ", says: list{"disk", "was accepted"}},
		"slow job": {
			route: "POST /x", options: bridge.Options{Limits: bridge.Limits{StreamTimeout: 300 * time.Millisecond}},
			api: answers{reply(202, "", "", "Location: /j", "Retry-After: 60")}, text: "HTTP 202 Accepted", says: list{"Location: /j", "not seen to finish"},
		},
	})
}
