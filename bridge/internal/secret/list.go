// Package secret knows which values are secrets, and keeps them out of text.
package secret

import (
	"cmp"
	"encoding/base64"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// minLength is the length below which masking would hit ordinary text.
const minLength = 8

// A List holds every spelling of the values that no output may hold.
type List []string

// With returns a list that has these credentials too.
func (l List) With(credentials ...string) List {
	l = slices.Clone(l)
	for _, credential := range credentials {
		for _, piece := range pieces(credential) {
			if len(piece) >= minLength {
				l = append(l, spellings(piece)...)
			}
		}
	}
	// The longest go first, as one may hold another.
	slices.SortFunc(l, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(l)
}

// WithHeaders returns a list that has the values of those headers that may be secret.
func (l List) WithHeaders(headers http.Header) List {
	for name := range headers {
		if !IsPlain(name, headers.Get(name)) {
			l = l.With(headers.Get(name))
		}
	}
	return l
}

// pieces returns what an API may echo of a credential: the whole, the token of
// "Bearer token", the secret half of "user:password", and the values of its
// cookies, parameters or JSON.
func pieces(credential string) []string {
	if parsed := tree.Read(credential); parsed != nil {
		return append(leaves(parsed), credential)
	}
	_, token, _ := strings.Cut(credential, " ")
	all := []string{credential, token, secretHalf(credential)}
	for pair := range strings.FieldsFuncSeq(credential, func(r rune) bool { return r == ';' || r == ',' }) {
		name, value, _ := strings.Cut(pair, "=")
		value = strings.Trim(value, `" `)
		if !IsPlain(name, value) {
			all = append(all, value)
		}
	}
	return all
}

// secretHalf returns the password of "user:password". Where that is a mere
// filler, as in "key:" or "key:X", the user is the secret.
func secretHalf(login string) string {
	user, password, _ := strings.Cut(login, ":")
	if len(password) <= 1 || password == "x-oauth-basic" || password == "api_token" {
		return user
	}
	return password
}

func leaves(value *tree.Node) []string {
	all := []string{value.Str()}
	for _, member := range slices.Concat(value.Members(), value.Items()) {
		if !IsPlain(member.Key, member.Value.Str()) {
			all = append(all, leaves(member.Value)...)
		}
	}
	return all
}

// spellings returns a secret as it is, and as APIs escape or encode it.
func spellings(secret string) []string {
	quoted := tree.Quote(secret)
	inJSON := quoted[1 : len(quoted)-1]
	inQuery := url.QueryEscape(secret)
	return []string{
		secret, inJSON, inQuery, url.PathEscape(secret), html.EscapeString(secret),
		// These are base64's signs, as PHP, .NET and Gson write them.
		strings.ReplaceAll(inJSON, "/", `\/`), strings.ReplaceAll(inJSON, "+", `\u002B`), strings.ReplaceAll(inJSON, "=", `\u003d`),
		strings.NewReplacer("%2F", "%2f", "%2B", "%2b", "%3D", "%3d").Replace(inQuery),
		base64.StdEncoding.EncodeToString([]byte(secret)), base64.StdEncoding.EncodeToString([]byte(secret + ":")),
	}
}
