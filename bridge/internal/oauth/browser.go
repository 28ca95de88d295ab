package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/oauth2"

	"github.com/logosmcp/logos-mcp/bridge/internal/address"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// pageGrace lets the last page reach the browser before the program ends.
const pageGrace = time.Second

// loginInBrowser runs the authorization code flow with PKCE.
func (s *Session) loginInBrowser(ctx context.Context, flow catalog.Flow, prompt Prompt, save func(*oauth2.Token) error) error {
	listener, redirectURL, err := listenOnLoopback(cmp.Or(prompt.RedirectURL, "http://127.0.0.1:0/"))
	if err != nil {
		return err
	}
	verifier := oauth2.GenerateVerifier()
	page := &landingPage{state: rand.Text(), outcome: make(chan error, 1)}
	page.redeem = func(code string) error {
		form := url.Values{"grant_type": {"authorization_code"}, "code": {code}, "code_verifier": {verifier}, "redirect_uri": {redirectURL}}
		token, err := s.requestToken(ctx, flow.TokenURL, form)
		if err != nil {
			return err
		}
		return save(token)
	}
	server := &http.Server{Handler: page, ReadHeaderTimeout: fetchTimeout}
	go func() { _ = server.Serve(listener) }()
	defer shutDown(server)

	config := oauth2.Config{
		ClientID:    s.config.ClientID,
		Endpoint:    oauth2.Endpoint{AuthURL: flow.AuthorizationURL},
		RedirectURL: redirectURL,
		Scopes:      s.loginScopes(),
	}
	prompt.Visit(config.AuthCodeURL(page.state, append(s.parameters(), oauth2.S256ChallengeOption(verifier))...), "")
	select {
	case err = <-page.outcome:
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	if err != nil {
		return &DeniedError{Err: err}
	}
	return nil
}

// listenOnLoopback returns the redirect URL with the port that it got.
func listenOnLoopback(redirectURL string) (net.Listener, string, error) {
	u, err := url.Parse(redirectURL)
	if err != nil || u.Scheme != "http" || !address.IsLoopback(u.Hostname()) {
		return nil, "", errors.New("the redirect URL must be on loopback, as http://127.0.0.1:8085/callback is")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "0")))
	if err != nil {
		return nil, "", err
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	u.Host = net.JoinHostPort(u.Hostname(), port)
	return listener, u.String(), nil
}

func shutDown(server *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), pageGrace)
	defer cancel()
	_ = server.Shutdown(ctx)
	_ = server.Close()
}

// A landingPage is where the authorization server sends the browser back to.
type landingPage struct {
	state   string
	redeem  func(code string) error
	outcome chan error

	once sync.Once
	err  error
}

func (p *landingPage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	query := r.URL.Query()
	// Any web page can send a request here, so a stranger's neither ends the login nor counts.
	if subtle.ConstantTimeCompare([]byte(query.Get("state")), []byte(p.state)) != 1 {
		http.Error(w, "This is not the login that was started: its state differs. Use the URL in the terminal.", http.StatusBadRequest)
		return
	}
	p.once.Do(func() {
		p.err = p.complete(query)
		p.outcome <- p.err
	})
	if p.err != nil {
		http.Error(w, "You are not logged in. The terminal says why.", http.StatusForbidden)
		return
	}
	fmt.Fprintln(w, "You are logged in, and can close this page.")
}

func (p *landingPage) complete(query url.Values) error {
	if query.Has("error") {
		return fmt.Errorf("the login was denied: %s", printable(query.Get("error")+" "+query.Get("error_description")))
	}
	if query.Get("code") == "" {
		return errors.New("the authorization server sent no code")
	}
	return p.redeem(query.Get("code"))
}
