//go:build linux

package soak

import (
	"context"
	"fmt"
	"net"
	"regexp"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/internal/issuer"
	"github.com/logosmcp/logos-mcp/tests/service/replica"
)

var (
	tools    = []string{"read", "read", "read", "text", "write", "write", "remove", "stream", "job", "overview", "copy", "bad arguments"}
	anyID    = regexp.MustCompile(`call-\d+-id`)
	failures = regexp.MustCompile(`^(HTTP \d+|Connection failed|Timeout|Error):`)
)

// call makes one call, judges its result, and returns the kind of outcome.
func (s *soak) call(session *mcp.ClientSession, n int64) string {
	id := fmt.Sprintf("call-%d-id", n)
	if n%scriptEvery == 0 {
		return s.script(session, id, n/scriptEvery)
	}
	roll := dice("call", id)
	tool, patience := tools[roll.IntN(len(tools))], time.Duration(roll.IntN(60_000))*time.Microsecond
	params := &mcp.CallToolParams{Name: tool, Arguments: map[string]any{"id": id}}
	params.SetProgressToken(id)
	switch leaving := roll.IntN(20); {
	case tool == "bad arguments":
		params.Name, params.Arguments = []string{"read", "read", "read", "raed"}[n%4], []any{nil, map[string]any{"id": ".."}, map[string]any{"id": id, "idd": 1}}[n%3]
		patience = time.Minute
	case leaving == 0 && s.address != "":
		s.disconnect(tool, id, patience/4, roll.IntN(4) == 0)
		return "disconnected"
	case leaving > 1:
		patience = time.Minute
	}
	params.Name = s.named(params.Name, n)
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	result, err := session.CallTool(ctx, params)
	if err != nil && ctx.Err() != nil && patience < time.Minute {
		return "cancelled"
	} else if err != nil {
		s.t.Errorf("%s %s: protocol error: %v", tool, id, err)
		return "protocol error"
	}

	texts := harness.Texts(result)
	s.inspect(tool, id, strings.Join(texts, "\n"))
	spoilt, read := s.api.saw(id)
	switch kind := failures.FindString(texts[0]); {
	case tool == "bad arguments" && result.IsError && kind == "Error:" && !read:
		return "refused"
	case !result.IsError && isWhole(tool, id, texts[0]):
		return "whole"
	case !result.IsError && spoilt && isIncomplete(tool, id, texts):
		return "incomplete"
	case !result.IsError || kind == "" || tool == "bad arguments":
	case spoilt:
		return "failed"
	case kind == "Timeout:" || kind == "Connection failed:":
		return bystander
	}
	s.t.Errorf("%s %s: isError is %v with %.300q", tool, id, result.IsError, texts)
	return "wrong"
}

// A bystander's own answers were sound, but it met a busy machine, or a
// connection that the API had dropped after another call's.
const bystander = "failed as a bystander"

func isWhole(tool, id, got string) bool {
	text, object := content(id, "[masked]"), item(id, "[masked]")
	switch tool {
	case "text", "stream", "job":
		return got == text
	case "copy":
		return got == `{"item":`+object+`,"saved":`+object+"}"
	case "overview":
		first, second := gjson.Get(got, "item"), gjson.Get(got, "text")
		return (first.Raw == object || first.Get("error").Exists()) && (second.Str == text || second.Get("error").Exists())
	}
	return got == object
}

// isIncomplete reports a text that stalled, whose start is given with a note.
func isIncomplete(tool, id string, texts []string) bool {
	got := texts[0]
	if tool == "overview" {
		got = gjson.Get(got, "text").Str
	}
	// The last characters may be too few of a secret's to be masked.
	got = got[:max(0, len(got)-3)]
	return (tool == "text" || tool == "overview") && strings.HasPrefix(content(id, "[masked]"), got) && strings.Contains(texts[len(texts)-1], "Incomplete: ")
}

// inspect looks for a secret, and for anything of another call's.
func (s *soak) inspect(what, id, text string) {
	s.findSecrets(what+" "+id, text)
	for _, found := range anyID.FindAllString(text, -1) {
		if found != id {
			s.t.Errorf("%s %s holds a part of %s: %.300q", what, id, found, text)
		}
	}
}

func (s *soak) findSecrets(where, text string) {
	for line := range strings.Lines(text) {
		if strings.Contains(line, secret) || strings.Contains(line, issuer.TokenPrefix) || strings.Contains(line, replica.Token) {
			s.t.Errorf("%s holds a secret: %.300q", where, line)
			return
		}
	}
}

func (s *soak) progress(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
	// Half of the key would show that it was let through chunk by chunk.
	s.inspect("progress of", fmt.Sprint(r.Params.ProgressToken), strings.ReplaceAll(r.Params.Message, secret[:len(secret)/2], secret))
}

// disconnect sends a call, or half of one, and resets the connection.
func (s *soak) disconnect(tool, id string, after time.Duration, half bool) {
	conn, err := net.Dial("tcp", s.address)
	if err != nil {
		s.t.Error(err)
		return
	}
	defer conn.Close()
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":{"id":%q}}}`, tool, id)
	request := fmt.Sprintf("POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\n"+
		"Accept: application/json, text/event-stream\r\nContent-Length: %d\r\n\r\n%s", replica.Token, len(body), body)
	if half {
		request = request[:len(request)-len(body)/2]
	}
	fmt.Fprint(conn, request)
	time.Sleep(after)
	_ = conn.(*net.TCPConn).SetLinger(0)
}
