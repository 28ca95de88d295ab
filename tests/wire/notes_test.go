package wire

import (
	"strings"
	"testing"
)

func TestHeadersInNotes(t *testing.T) {
	declares := func(names string) string { return "responses: {200: {headers: {" + names + "}}}" }
	cursor := strings.Repeat("c", 3000)
	const ifMatch = "  /y: {put: {parameters: [{name: if-match, in: header}]}}"
	play(t, map[string]scene{
		"declared":    {op: declares("x-pages: {}"), api: ok(jsonType, "[]", "X-Pages: 73", "X-Other: 1"), says: list{"x-pages: 73"}, omits: list{"X-Other"}},
		"warnings":    {api: ok(jsonType, "[]", `Warning: 299 - "unknown field a"`, `Warning: 299 - "unknown field b"`), says: list{"field a", "field b"}},
		"deprecation": {api: ok(jsonType, "[]", "Deprecation: @1688169599"), says: list{"Deprecation: @1688169599"}},
		"challenge":   {api: answers{reply(403, "", "", `WWW-Authenticate: Bearer scope="write"`)}, fails: "HTTP 403", says: list{`scope="write"`}},
		"ETag":        {root: ifMatch, api: ok(jsonType, "[]", `ETag: "v1"`), says: list{`ETag: "v1"`}},
		"idle ETag":   {api: ok(jsonType, "[]", `ETag: "v1"`), blocks: "text"},
		"cookie":      {op: declares("Set-Cookie: {}, Content-Type: {}"), api: ok(jsonType, "[]", "Set-Cookie: a=b"), blocks: "text"},
		"long":        {op: declares("X-Debug: {}"), api: ok(jsonType, "[]", "X-Debug: "+cursor), says: list{"X-Debug: ccc"}, omits: list{cursor[:301]}},
		"cursors": {
			op: declares("X-Continuation: {}"), options: small, says: list{"X-Continuation: " + cursor, "Next page: /x?after=" + cursor},
			api: ok(jsonType, "[]", "X-Continuation: "+cursor, "Link: </x?after="+cursor+">; rel=next"), text: "[]",
		},
		"masked": {op: declares("X-Echo: {}"), options: withKey, api: ok(jsonType, "[]", "X-Echo: "+cursor[:285]+secret), omits: list{secret[:4]}},
	})
}
