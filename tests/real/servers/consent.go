//go:build real && linux

package servers

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strconv"
	"testing"

	"html"
)

var hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)"`)

// NewApplication registers a public OAuth client, and returns its id.
func (g *Gitea) NewApplication(t testing.TB) string {
	t.Helper()
	body := `{"name":"` + t.Name() + `","redirect_uris":["http://127.0.0.1/"],"confidential_client":false}`
	return g.Post(t, "/user/applications/oauth2", body).Get("client_id").Str
}

// Consent does what GiteaUser would in a browser: signs in, opens an authorization
// URL, and agrees or not.
func (g *Gitea) Consent(t testing.TB, address string, agrees bool) {
	t.Helper()
	jar, _ := cookiejar.New(nil)
	browser := &http.Client{Jar: jar, Timeout: requestTimeout}
	submit := func(page, action string, form url.Values) {
		t.Helper()
		for _, field := range hiddenField.FindAllStringSubmatch(readPage(t, browser, page), -1) {
			form.Set(field[1], html.UnescapeString(field[2]))
		}
		answer, err := browser.PostForm(g.Site.BaseURL+action, form)
		if err != nil {
			t.Fatal(err)
		}
		_ = answer.Body.Close()
	}
	submit(g.Site.BaseURL+"/user/login", "/user/login", url.Values{"user_name": {GiteaUser}, "password": {g.Password}})
	submit(address, "/login/oauth/grant", url.Values{"granted": {strconv.FormatBool(agrees)}})
}

func readPage(t testing.TB, browser *http.Client, address string) string {
	t.Helper()
	answer, err := browser.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	page, err := io.ReadAll(answer.Body)
	if err != nil || answer.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v", address, answer.Status, err)
	}
	return string(page)
}
