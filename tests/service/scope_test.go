//go:build unix

package service

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/internal/issuer"
	"github.com/logosmcp/logos-mcp/tests/service/replica"
)

// In the team's document, every write has "purge" in its name, and nothing else has.
var teamDocument = harness.Root() + "/tests/service/testdata/team.yaml"

const (
	readerClaim = `"scope":"openid notes.read"`
	writerClaim = `"scope":"openid notes.write"`
	lacksScope  = "lacks the write scope"
)

// A team has an issuer, and an API that counts the writes it gets.
type team struct {
	*testing.T
	issuer *issuer.Signer
	api    string
	writes atomic.Int64
}

func newTeam(t *testing.T) *team {
	team := &team{T: t, issuer: issuer.StartSigner(t)}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || strings.Contains(r.URL.Path, "purge") {
			team.writes.Add(1)
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `["milk"]`)
	}))
	t.Cleanup(api.Close)
	team.api = api.URL
	return team
}

func (t *team) serve(args ...string) string {
	variables := []string{token, "LOGOS_OIDC_ISSUER=" + t.issuer.URL, "LOGOS_OIDC_AUDIENCE=" + issuer.Audience, "LOGOS_OIDC_WRITE_SCOPE=notes.write"}
	return replica.Start(t, append(variables, args...)...).URL
}

func (t *team) serveDocument(args ...string) string {
	return t.serve(append(args, "--spec", teamDocument, "--base-url", t.api)...)
}

func (t *team) serveMounts(args ...string) string {
	file := filepath.Join(t.TempDir(), "notes.env")
	check(t.T, os.WriteFile(file, []byte("LOGOS_SPEC="+teamDocument+"\nLOGOS_BASE_URL="+t.api+"\n"), 0o600))
	return t.serve(append(args, "--mount", "a="+file, "--mount", "b="+file)...)
}

func (t *team) has(got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("no %q in %s", want, got)
	}
}

func (t *team) lacks(got, unwanted string) {
	t.Helper()
	if strings.Contains(got, unwanted) {
		t.Errorf("%q in %s", unwanted, got)
	}
}

func (t *team) wrote(want int64) {
	t.Helper()
	if got := t.writes.Swap(0); got != want {
		t.Errorf("the API got %d writes, want %d", got, want)
	}
}

func clientWith(token string) *http.Client {
	return oauth2.NewClient(context.Background(), oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token}))
}

type member struct {
	*mcp.ClientSession
	t *testing.T
}

func (t *team) join(url, revision, token string) member {
	t.Helper()
	to := &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: clientWith(token), DisableStandaloneSSE: true}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), to, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	check(t.T, err)
	t.Cleanup(func() { _ = session.Close() })
	return member{ClientSession: session, t: t.T}
}

func (m member) call(name, arguments string) string {
	result, err := m.CallTool(m.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	check(m.t, err)
	return strings.Join(harness.Texts(result), "\n")
}

func (m member) list() string {
	result, err := m.ListTools(m.t.Context(), nil)
	check(m.t, err)
	text, err := json.Marshal(result)
	check(m.t, err)
	return string(text)
}

func (m member) read(uri string) string {
	result, err := m.ReadResource(m.t.Context(), &mcp.ReadResourceParams{URI: uri})
	check(m.t, err)
	return result.Contents[0].Text
}

func TestAReaderSeesAndCallsOnlyReads(test *testing.T) {
	t := newTeam(test)
	url := t.serveDocument("--scripts", "on")
	for _, revision := range revisions {
		reader, writer := t.join(url, revision, t.issuer.Token(readerClaim)), t.join(url, revision, t.issuer.Token(writerClaim))
		t.has(writer.list(), "purge_script")
		t.has(writer.list(), `"cacheScope":"private"`)
		t.has(writer.read("bridge://openapi.json"), "purgeReport")
		t.lacks(writer.read("bridge://openapi.json"), "internal")
		for _, seen := range []string{reader.list(), reader.read("bridge://openapi.json")} {
			t.has(seen, "list_notes")
			t.lacks(seen, "purge")
			t.lacks(seen, "call_write")
		}
		t.has(reader.call("list_notes", `{}`), "milk")
		t.has(reader.call("overview", `{}`), "milk")
		t.has(reader.call("count", `{}`), "1")
		t.has(reader.read("notes://all"), "milk")

		writes := map[string]string{
			"purge_notes":    `{}`,
			"purge_alias":    `{}`,
			"purge_compound": `{}`,
			"purge_script":   `{}`,
			"purge_trash":    `{}`,
			"call_write":     `{"script":"await call('purge_notes')","tools":["purge_notes"]}`,
		}
		for name, arguments := range writes {
			t.has(reader.call(name, arguments), lacksScope)
		}
		t.has(reader.call("call_read", `{"name":"purge_notes"}`), lacksScope)
		t.has(reader.call("call_read", `{"script":"await call('purge_notes')"}`), lacksScope)
		t.has(reader.call("describe_tool", `{"name":"purge_notes"}`), lacksScope)
		t.has(reader.call("get_file", `{"path":"trash/purge"}`), "not served here")
		t.lacks(reader.call("purge_note", `{}`), "purge_notes")
		t.wrote(0)
		for name, arguments := range writes {
			writer.call(name, arguments)
			t.wrote(1)
		}
	}
}

func TestAReaderSearchesOnlyTheReadsOfMounts(test *testing.T) {
	t := newTeam(test)
	url := t.serveMounts("--mode", "search")
	for _, revision := range revisions {
		reader, writer := t.join(url, revision, t.issuer.Token(readerClaim)), t.join(url, revision, t.issuer.Token(writerClaim))
		t.has(writer.InitializeResult().Instructions, "call_write")
		t.lacks(reader.InitializeResult().Instructions+reader.list(), "call_write")
		t.has(writer.call("search_tools", `{"query":"delete the notes"}`), "b_purge_notes")
		t.lacks(reader.call("search_tools", `{"query":"delete the notes"}`), "purge")
		t.has(reader.call("describe_tool", `{"name":"b_purge_notes"}`), lacksScope)
		t.has(reader.call("call_read", `{"name":"b_overview"}`), "milk")
		t.has(reader.call("call_write", `{"name":"b_purge_notes"}`), lacksScope)
		t.has(reader.call("a_purge_compound", `{}`), lacksScope)
		t.wrote(0)
		writer.call("call_write", `{"name":"b_purge_notes"}`)
		t.wrote(1)
	}
}

func TestScopesAreReadAsProvidersWriteThem(test *testing.T) {
	t := newTeam(test)
	url := t.serveDocument()
	for claim, writes := range map[string]int64{
		`"scope":"openid notes.write"`:          1,
		`"scope":["openid","notes.write"]`:      1,
		`"scp":"User.Read notes.write"`:         1,
		`"scp":["openid","notes.write"]`:        1,
		`"scope":"notes.writer notes"`:          0,
		`"scope":"NOTES.WRITE"`:                 0,
		`"scope":{"notes.write":true},"scp":42`: 0,
		`"roles":["notes.write"]`:               0,
	} {
		t.join(url, revisions[1], t.issuer.Token(claim)).call("purge_notes", `{}`)
		if got := t.writes.Swap(0); got != writes {
			t.Errorf("%s: got %d writes, want %d", claim, got, writes)
		}
	}
	t.join(url, revisions[1], replica.Token).call("purge_notes", `{}`)
	t.wrote(1)
}

func TestStaleTokensCauseNoKeyFetchEach(test *testing.T) {
	t := newTeam(test)
	url := t.serveDocument()
	began := time.Now()
	for i := range 50 {
		for _, token := range []string{t.issuer.Sign(fmt.Sprint(i), time.Hour, writerClaim), t.issuer.Sign("current", -time.Hour, writerClaim)} {
			response, err := clientWith(token).Post(url, "application/json", nil)
			check(test, err)
			check(test, response.Body.Close())
			t.has(response.Status, "401")
		}
	}
	allowed := 1 + int64(time.Since(began)/(10*time.Second))
	if got := t.issuer.KeyFetches.Load(); got > allowed {
		t.Errorf("the keys were fetched %d times", got)
	}
}

func TestAHandWrittenToolCannotWriteForAReader(test *testing.T) {
	t := newTeam(test)
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: teamDocument})
	check(test, err)
	b, err := bridge.New(cat, bridge.Options{BaseURL: t.api})
	check(test, err)
	mcp.AddTool(b.Server(), &mcp.Tool{Name: "tidy"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, string, error) {
		return nil, b.Call(ctx, "purge_notes", nil).Text, nil
	})
	handler, err := b.Handler(t.Context(), transport.HTTPOptions{Issuer: t.issuer.URL, Audience: issuer.Audience, WriteScope: "notes.write"})
	check(test, err)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	for _, revision := range revisions {
		t.has(t.join(server.URL+"/mcp", revision, t.issuer.Token(readerClaim)).call("tidy", `{}`), lacksScope)
		t.wrote(0)
		t.join(server.URL+"/mcp", revision, t.issuer.Token(writerClaim)).call("tidy", `{}`)
		t.wrote(1)
		check(test, b.Reload(cat))
	}
}
