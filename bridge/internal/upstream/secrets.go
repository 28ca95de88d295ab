package upstream

import (
	"cmp"
	"encoding/base64"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Masked stands in for a secret.
const Masked = "[masked]"

// minSecret is the length below which masking would hit ordinary text.
const minSecret = 8

// Secrets lists every spelling of the values that no output may hold.
type Secrets []string

// With returns the secrets and these too, leaving the receiver as it was.
func (s Secrets) With(values ...string) Secrets {
	s = slices.Clone(s)
	for _, value := range values {
		for _, secret := range pieces(value) {
			if len(secret) >= minSecret {
				s = append(s, spellings(secret)...)
			}
		}
	}
	// The longest go first, as one may hold another.
	slices.SortFunc(s, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(s)
}

// spellings returns a secret as it is, and as APIs escape or encode it.
func spellings(secret string) []string {
	quoted, _ := jsontext.AppendQuote(nil, secret)
	inJSON, inQuery := string(quoted[1:len(quoted)-1]), url.QueryEscape(secret)
	return []string{
		secret, inJSON, inQuery, url.PathEscape(secret), html.EscapeString(secret),
		// Base64's signs, as PHP, .NET and Gson write them.
		strings.ReplaceAll(inJSON, "/", `\/`), strings.ReplaceAll(inJSON, "+", `\u002B`), strings.ReplaceAll(inJSON, "=", `\u003d`),
		strings.NewReplacer("%2F", "%2f", "%2B", "%2b", "%3D", "%3d").Replace(inQuery),
		base64.StdEncoding.EncodeToString([]byte(secret)), base64.StdEncoding.EncodeToString([]byte(secret + ":")),
	}
}

// pieces returns what an API may echo of a credential: the whole, the token of
// "Bearer token", the secret half of "user:password", or one of its cookies.
func pieces(value string) []string {
	_, token, _ := strings.Cut(value, " ")
	user, password, _ := strings.Cut(value, ":")
	if len(password) < minSecret {
		password = user // as in "key:" or "key:X"
	}
	all := []string{value, token, password}
	for cookie := range strings.SplitSeq(value, ";") {
		_, content, _ := strings.Cut(cookie, "=")
		all = append(all, content)
	}
	return all
}

// Mask replaces each secret in the text.
func (s Secrets) Mask(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret, Masked)
	}
	return text
}

// Hold masks text that may go on, and splits off an end that could be the start
// of a secret.
func (s Secrets) Hold(text string) (safe, held string) {
	text = s.Mask(text)
	at := len(text)
	for _, secret := range s {
		for i := max(0, len(text)-len(secret)+1); i < at; i++ {
			if strings.HasPrefix(secret, text[i:]) {
				at = i
			}
		}
	}
	return text[:at], text[at:]
}
