package openapi

import (
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func TestKeyPrefix(t *testing.T) {
	for _, c := range []struct{ name, description, want string }{
		{name: "BearerToken", want: "Bearer"},
		{name: "bearer_auth", want: "Bearer"},
		{name: "tokenAuth", want: "Token"},
		{name: "Token", want: "Token"},
		{name: "authToken"},
		{name: "api_key"},
		{name: "JWT"},
		{name: "Bearer", description: `Token-based authentication with required prefix "Token"`, want: "Token"},
		{description: `API tokens must be prepended with "token" followed by a space.`, want: "token"},
		{description: "`Token <token>` (v1) or `Bearer <key>.<token>` (v2)", want: "Token"},
		{description: "JWT Authorization header using the bearer scheme", want: "Bearer"},
		{description: "Enter 'Bearer' [space] and then your token", want: "Bearer"},
		{description: "Send it as Authorization: SSWS {key}", want: "SSWS"},
		{description: "Use `Authorization: Api-Key abc123`", want: "Api-Key"},
		{description: `The string "OAuth" followed by the token`, want: "OAuth"},
		{description: "Prefix the key with Token and a space.", want: "Token"},
		{description: "Prefix the value with the word Token.", want: "Token"},
		{description: `For example "Token abcdef"`, want: "Token"},
		{description: "Format: Token YOUR_KEY", want: "Token"},
		{description: "Use the form Token <key>", want: "Token"},
		{description: "In the form `Token token=<key>`", want: "Token token="},
		{description: "Your API token, from the settings page."},
		{description: "Token issued by support"},
		{description: `Keys start with "sk_" and never expire.`},
		{description: `Keys start with "SG" and never expire.`},
		{description: "Authorization: YOUR_KEY"},
		{description: "Paste <b>only</b> the key"},
		{description: "The raw key, without the Bearer prefix."},
		{description: `Do not prefix it with "Bearer".`},
		{name: "Token", description: "The key alone, with no prefix."},
	} {
		got := keyPrefix(c.name, c.description)
		if got != c.want {
			t.Errorf("%q, %q: got %q, want %q", c.name, c.description, got, c.want)
		}
	}
}

func TestASchemeIsDeprecatedOnlyByItsOwnWord(t *testing.T) {
	for description, want := range map[string]bool{
		"This authentication option is deprecated for removal in Gitea 1.23.": true,
		"**Deprecated**: use a token":                                         true,
		"The old key (deprecated)":                                            true,
		"Use this in place of the deprecated query":                           false,
	} {
		got := isDeprecated("key", tree.NewObject().Set("description", tree.Text(description)))
		if got != want {
			t.Errorf("%q: got %t", description, got)
		}
	}
}
