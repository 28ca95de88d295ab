// Package secret knows which values are secrets, and keeps them out of text.
package secret

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// minLength is the length below which masking would hit ordinary text.
const minLength = 8

// A List holds the values that no output may hold. The zero List has none.
type List struct {
	// spellings are the usual ones, longest first, as one may hold another.
	spellings []string
	escaped   []escapedSecret
}

// With returns a list that has these credentials too.
func (l List) With(credentials ...string) List {
	isNew := func(credential string) bool {
		return len(credential) >= minLength && !slices.Contains(l.spellings, credential)
	}
	if !slices.ContainsFunc(credentials, isNew) {
		return l
	}
	l.spellings, l.escaped = slices.Clone(l.spellings), slices.Clone(l.escaped)
	for _, credential := range credentials {
		for _, piece := range pieces(credential) {
			if len(piece) < minLength || slices.Contains(l.spellings, piece) {
				continue
			}
			l.spellings = append(l.spellings, spellings(piece)...)
			if strings.ContainsFunc(piece, isSign) {
				l.escaped = append(l.escaped, newEscapedSecret(piece))
			}
		}
	}
	return l.sorted()
}

// Join returns a list that has another's secrets too.
func (l List) Join(other List) List {
	l.spellings, l.escaped = slices.Concat(l.spellings, other.spellings), slices.Concat(l.escaped, other.escaped)
	return l.sorted()
}

func (l List) sorted() List {
	slices.SortFunc(l.spellings, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	l.spellings = slices.Compact(l.spellings)
	return l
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

// spellings returns a secret as it is, as it is most often escaped, and in base64.
func spellings(secret string) []string {
	quoted := tree.Quote(secret)
	all := []string{secret, quoted[1 : len(quoted)-1], url.QueryEscape(secret)}
	all = append(all, base64.StdEncoding.EncodeToString([]byte(secret)), base64.StdEncoding.EncodeToString([]byte(secret+":")))
	// Inside a longer text, the secret may begin at any place in base64's groups of
	// three bytes. The whole groups within it are the same wherever it stands.
	for skipped := range 3 {
		inner := secret[skipped:]
		encoded := base64.StdEncoding.EncodeToString([]byte(inner[:len(inner)/3*3]))
		if len(encoded) >= minLength {
			all = append(all, encoded)
		}
	}
	return all
}
