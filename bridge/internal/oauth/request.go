package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/bridge/internal/trust"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

const maxReason = 300

// A refusalError is an authorization server's no.
type refusalError struct {
	// code is OAuth's, such as invalid_grant. Some servers give none.
	code   string
	status int
	text   string
}

func (e *refusalError) Error() string { return e.text }

// isFinal tells a refusal that a later try would meet too from a server in trouble.
func isFinal(err error) bool {
	refusal, ok := errors.AsType[*refusalError](err)
	if !ok || refusal.code == "temporarily_unavailable" || refusal.code == "server_error" {
		return false
	}
	return slices.Contains([]int{http.StatusOK, http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden}, refusal.status)
}

// mayBeAboutClient reports a refusal that came before the grant was looked at.
func mayBeAboutClient(err error) bool {
	refusal, _ := errors.AsType[*refusalError](err)
	return isFinal(err) && !slices.Contains([]string{"invalid_grant", "invalid_scope", "access_denied", "expired_token"}, refusal.code)
}

// requestToken makes one grant, whose form names its grant_type.
func (s *Session) requestToken(ctx context.Context, endpoint string, form url.Values) (*oauth2.Token, error) {
	err := s.checkTrusted(endpoint)
	if err != nil {
		return nil, err
	}
	for name, value := range s.config.Parameters {
		form.Set(name, value)
	}
	var token *oauth2.Token
	err = s.inEitherStyle(func(style oauth2.AuthStyle) error {
		// Of x/oauth2's ways to ask, only this takes further parameters for any grant.
		grant := clientcredentials.Config{
			ClientID:       s.config.ClientID,
			ClientSecret:   s.config.ClientSecret,
			TokenURL:       endpoint,
			EndpointParams: form,
			AuthStyle:      style,
		}
		token, err = grant.Token(context.WithValue(ctx, oauth2.HTTPClient, s.http))
		return s.explain(err, endpoint, form.Get("password"), form.Get("code"), form.Get("code_verifier"))
	})
	if err != nil {
		return nil, err
	}
	s.AddSecrets(token.RefreshToken, token.AccessToken)
	return token, nil
}

// inEitherStyle finds out whether the server takes the client in a header or in the
// form. x/oauth2 would try the other after any failure, and so spend a refresh token
// twice, or poll too fast.
func (s *Session) inEitherStyle(try func(oauth2.AuthStyle) error) error {
	known := oauth2.AuthStyle(s.style.Load())
	if known != oauth2.AuthStyleAutoDetect {
		return try(known)
	}
	first, second := oauth2.AuthStyleInHeader, oauth2.AuthStyleInParams
	if s.config.ClientSecret == "" {
		first, second = second, first
	}
	firstErr := try(first)
	if firstErr == nil {
		s.style.Store(int32(first))
	}
	if !mayBeAboutClient(firstErr) || s.config.ClientID == "" {
		return firstErr
	}
	secondErr := try(second)
	if secondErr == nil {
		s.style.Store(int32(second))
	}
	if mayBeAboutClient(secondErr) {
		return firstErr
	}
	return secondErr
}

// explain words a failed request, without the secrets that the server may quote.
func (s *Session) explain(err error, endpoint string, sent ...string) error {
	if err == nil {
		return nil
	}
	aboutCertificate := trust.Explain(err, sameOrigin(endpoint, s.apiOrigin))
	if aboutCertificate != nil {
		return fmt.Errorf("%s: %w", display(endpoint), aboutCertificate)
	}
	secrets := secret.List{}.With(sent...).With(s.config.ClientSecret, s.config.RefreshToken).With(s.Secrets()...)
	answer, wasAnswered := errors.AsType[*oauth2.RetrieveError](err)
	if wasAnswered {
		// The body is left out, since it may quote the request in any form.
		reason := printable(secrets.Mask(answer.Response.Status + " " + answer.ErrorCode + " " + answer.ErrorDescription))
		return &refusalError{code: answer.ErrorCode, status: answer.Response.StatusCode, text: display(endpoint) + " answered " + reason}
	}
	failure, hasURL := errors.AsType[*url.Error](err)
	if hasURL {
		err = failure.Err
	}
	return fmt.Errorf("%s failed: %s", display(endpoint), printable(secrets.Mask(err.Error())))
}

// printable shortens a server's text, and keeps it from driving a terminal.
func printable(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return clip.Text(strings.Join(words, " "), maxReason)
}
