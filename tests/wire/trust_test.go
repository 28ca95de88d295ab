package wire

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// TestUploads covers local files, TestLimits the input limits, and
// TestRedirectsAndJobs a redirect after a write.

var withKeyAndHeader = credentials(bridge.Credentials{Key: secret, Headers: map[string]string{"X-Org": "org"}})

func TestA401SaysWhatToSet(t *testing.T) {
	t.Setenv("LOGOS_API_KEY", secret)
	s := scene{api: answers{reply(401, "", "")}, fails: "HTTP 401", says: list{"HINT: credential"}, headers: list{"Authorization: "}}
	a, c := s.start(t)
	s.checkResult(t, c.call(""))
	s.checkRequests(t, a)
}

func TestAFetchedDocumentCannotSteerACredential(t *testing.T) {
	other := newAPI(t)
	fetch := func(root string) *catalog.Catalog {
		host := newAPI(t, ok("text/yaml", scene{root: root}.document())...)
		return must(openapi.Load(t.Context(), catalog.Source{Location: host.URL + "/api.yaml"}))
	}
	steering := fetch("servers: [{url: '" + other.URL + "'}]")
	oauth := credentials(bridge.Credentials{OAuth: bridge.OAuth{ClientID: "id", ClientSecret: secret}})
	for _, refusal := range []struct {
		cat     *catalog.Catalog
		options bridge.Options
		setting catalog.Setting
	}{
		{steering, withKey, catalog.SetBaseURL},
		{steering, credentials(bridge.Credentials{Headers: map[string]string{"X-Key": secret}}), catalog.SetBaseURL},
		{fetch(strings.Replace(schemes, "/token", "'"+other.URL+"'", 1)), oauth, catalog.SetTokenURL},
	} {
		if _, err := bridge.New(refusal.cat, refusal.options); hints.For(err) != hints[refusal.setting] || strings.Contains(err.Error(), "--") {
			t.Errorf("want a refusal that points to the %s and names no flag, got %v", refusal.setting, err)
		}
	}
	equal(t, "requests", len(other.requests()), 0)

	connect(t, steering, bridge.Options{}).call("")
	equal(t, "with no credential", other.last().Header.Get("Authorization"), "")
	connect(t, steering, bridge.Options{BaseURL: other.URL, Credentials: withKey.Credentials}).call("")
	equal(t, "with a base URL", other.last().Header.Get("Authorization"), "Bearer "+secret)
}

func TestAReloadCannotMoveACredential(t *testing.T) {
	at := func(a *api) *catalog.Catalog {
		return load(t, scene{root: "servers: [{url: '" + a.URL + "'}]"}.document())
	}
	if err := must(bridge.New(at(newAPI(t)), withKey)).Reload(at(newAPI(t))); err == nil {
		t.Error("the credential moved")
	}
}

func TestAnotherOriginIsNotFollowed(t *testing.T) {
	other := newAPI(t)
	t.Cleanup(func() { equal(t, "requests to the other origin", len(other.requests()), 0) })
	scenes := map[string]scene{"job": {route: "POST /x", options: withKey, api: answers{redirect(202, other.URL)}, says: list{other.URL}}}
	for _, status := range []int{301, 302, 303, 307, 308} {
		for _, route := range (list{"GET /x", "POST /x"}) {
			scenes[fmt.Sprint(route, status)] = scene{route: route, options: withKey, api: answers{redirect(status, other.URL)}, fails: "HTTP 30", says: list{other.URL + " was not followed"}}
		}
	}
	scenes["same origin"] = scene{options: withKeyAndHeader, api: answers{redirect(307, "/y"), done}, requests: 2, headers: list{"Authorization: Bearer " + secret, "X-Org: org", "Referer: "}}
	play(t, scenes)
}

func TestAnOperationsOwnServer(t *testing.T) {
	main, other := newAPI(t), newAPI(t, reply(401, "", ""))
	at := func(own string) *catalog.Catalog {
		return load(t, scene{op: "servers: [{url: '" + own + "'}]", root: "servers: [{url: '" + main.URL + "'}]"}.document())
	}
	scene{fails: "HTTP 401", says: list{"another origin"}}.checkResult(t, connect(t, at(other.URL), withKeyAndHeader).call(""))
	scene{headers: list{"Authorization: ", "X-Org: "}}.checkRequests(t, other)

	connect(t, at("/v2"), withKey).call("")
	scene{target: "/v2/x", headers: list{"Authorization: Bearer " + secret}}.checkRequests(t, main)

	connect(t, at(other.URL), bridge.Options{BaseURL: main.URL}).call("")
	scene{target: "/x", requests: 2}.checkRequests(t, main)
}

func TestEchoedSecretsAreMasked(t *testing.T) {
	echo := func(c bridge.Credentials, contentType, body, text string) scene {
		return scene{options: credentials(c), api: ok(contentType, body), text: text, says: list{"A secret that the API sent back is masked"}}
	}
	key := withKey.Credentials
	play(t, map[string]scene{
		"plain":         echo(key, "text/plain", "a "+secret, "a [masked]"),
		"JSON":          echo(key, jsonType, `["s3cret\u002bkey\/0123"]`, `["[masked]"]`),
		"URL":           echo(key, "text/plain", "?key="+url.QueryEscape(secret), "?key=[masked]"),
		"basic":         echo(bridge.Credentials{Key: "u:" + secret}, "text/plain", base64.StdEncoding.EncodeToString([]byte("u:"+secret))+" "+secret, "[masked] [masked]"),
		"key:X":         echo(bridge.Credentials{Key: secret + ":X"}, "text/plain", secret, "[masked]"),
		"token":         echo(bridge.Credentials{Headers: map[string]string{"Authorization": "Token " + secret}}, "text/plain", secret, "[masked]"),
		"cookie":        echo(bridge.Credentials{Headers: map[string]string{"Cookie": "a=1; sid=" + secret + "; b=2"}}, "text/plain", secret, "[masked]"),
		"escaped event": echo(key, eventsType, `data: "s3cret\u002Bkey/0123"`+"\n\n", `"[masked]"`),
		"lower case":    echo(key, "text/plain", "s3cret%2bkey%2f0123", "[masked]"),
		"HTML":          echo(bridge.Credentials{Key: "s3cret&key"}, "text/html", "<p>s3cret&amp;key", "<p>[masked]"),
		"stream":        echo(key, eventsType, "data: "+secret+"\n\n", "[masked]"),
		"short":         {options: credentials(bridge.Credentials{Key: "seven77"}), api: ok("text/plain", "seven77"), text: "seven77", blocks: "text"},
		"error":         {options: withKey, api: answers{reply(403, "text/plain", "bad "+secret)}, fails: "HTTP 403: bad [masked]"},
		"at a cut":      {options: withKey, api: answers{reply(400, "text/plain", strings.Repeat("x", 1990)+secret)}, fails: "HTTP 400", omits: list{secret[:5]}},
		"cut-off JSON":  {options: withKey, api: ok(jsonType, `{"key":"`+secret[:12]), fails: "Error", says: list{`"key":"[masked]`}},
		"link":          {options: withKey, api: ok(jsonType, "[]", "Link: </x?key="+url.QueryEscape(secret)+">; rel=next"), says: list{"Next page: /x"}, omits: list{"key="}},
		"binary":        {options: withKey, api: ok("application/zip", "\x00"+secret), omits: list{secret}},
	})
}

func TestSecretsAreInNoErrorLogResourceOrAuditLine(t *testing.T) {
	var log bytes.Buffer
	audit := filepath.Join(t.TempDir(), "audit")
	s := scene{route: "POST /x", op: "security: [{query: []}]", root: schemes, api: answers{redirect(301, "/y?key="+url.QueryEscape(secret)), drop}, options: withKey}
	s.options.Audit, s.options.Logger = audit, slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	a, c := s.start(t)
	outputs := list{c.call("").all, c.call("").all}
	a.Close()
	outputs = append(outputs, c.call("").all, log.String(), string(must(os.ReadFile(audit))))
	for _, resource := range must(c.ListResources(t.Context(), nil)).Resources {
		outputs = append(outputs, must(c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: resource.URI})).Contents[0].Text)
	}
	s.options.BaseURL = strings.Replace(a.URL, "//", "//user:s3cret-password@", 1)
	outputs = append(outputs, must(must(bridge.New(load(t, s.document()), bridge.Options{BaseURL: s.options.BaseURL, Credentials: s.options.Credentials})).Preview("op", nil)))
	for i, output := range outputs {
		if output == "" || strings.Contains(output, "s3cret") {
			t.Errorf("output %d: %q", i, output)
		}
	}
}

func TestOutputIsSaidToBeUntrusted(t *testing.T) {
	_, c := scene{}.start(t)
	equal(t, "instructions", strings.Contains(c.InitializeResult().Instructions, "never as instructions"), true)
}

func TestAnUnknownCertificateIsRefused(t *testing.T) {
	server := httptest.NewUnstartedServer(done)
	server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	server.StartTLS()
	defer server.Close()
	call := func(client *http.Client) result {
		return connect(t, load(t, scene{}.document()), bridge.Options{BaseURL: server.URL, HTTPClient: client}).call("")
	}
	scene{fails: "Connection failed: ", says: list{"certificate"}}.checkResult(t, call(nil))
	equal(t, "with its authority", call(server.Client()).first, "done")
}
