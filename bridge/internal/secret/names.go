package secret

import (
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/words"
)

// A name's last telling word says what it holds: X-Auth-User a user, and
// X-User-Key a key.
var (
	idleWords       = strings.Fields("id name")
	credentialWords = strings.Fields("authorization authentication auth cookie credential credentials jwt key passwd password secret session sessionid signature token")
	plainWords      = strings.Fields(`accept language encoding charset prefer type agent host origin referer version apiversion revision beta
		user username email login tenant org organization account project workspace region locale lang timezone`)
)

// A value can show by itself that it is a credential.
var (
	schemes     = strings.Fields("bearer basic token digest")
	keyPrefixes = strings.Fields("ghp_ gho_ ghs_ github_pat_ glpat- xoxb- xoxp- sk- sk_live_ sk_test_ eyj")
	// These are constants that some APIs want in a header named like a token.
	publicTokens = strings.Fields("no-check nocheck fetch")
)

// minKeyLength keeps the language "sk-SK" from passing for a key.
const minKeyLength = 20

// IsPlain reports whether a header, cookie or parameter is known to be no
// secret, such as a version or a user's name. Any other may be one.
func IsPlain(name, value string) bool {
	if IsCredential(name, value) {
		return false
	}
	_, err := time.Parse(time.DateOnly, value)
	return err == nil || slices.Contains(plainWords, lastWord(name))
}

// IsCredential reports whether a header plainly holds a credential.
func IsCredential(name, value string) bool {
	value = strings.ToLower(strings.TrimSpace(value))
	if slices.Contains(publicTokens, value) {
		return false
	}
	scheme, _, hasScheme := strings.Cut(value, " ")
	if hasScheme && slices.Contains(schemes, scheme) {
		return true
	}
	if len(value) >= minKeyLength && slices.ContainsFunc(keyPrefixes, func(prefix string) bool { return strings.HasPrefix(value, prefix) }) {
		return true
	}
	word := lastWord(name)
	return slices.ContainsFunc(credentialWords, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

func lastWord(name string) string {
	for _, word := range slices.Backward(words.Split(name)) {
		word = strings.TrimRight(strings.ToLower(word), "0123456789")
		if len(word) > 1 && !slices.Contains(idleWords, word) {
			return word
		}
	}
	return ""
}
