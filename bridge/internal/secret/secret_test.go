package secret

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func TestASecretSplitOverChunksIsHeldBack(t *testing.T) {
	const text = "a s3cret-key b s3c."
	secrets := List{}.With("s3cret-key")
	for size := 1; size <= len(text); size++ {
		var shown, held, safe string
		for i := 0; i < len(text); i += size {
			safe, held = secrets.Hold(held + text[i:min(i+size, len(text))])
			shown += safe
		}
		if shown != "a [masked] b s3c." {
			t.Errorf("in chunks of %d: %q", size, shown)
		}
	}
}

func TestMaskingTouchesOnlySecretsAndKeepsJSONValid(t *testing.T) {
	for _, c := range []struct{ credential, text, want string }{
		{"12345678", `{"pin": 12345678, "n": [1.5e3, -123456789], "ok": true}`, `{"pin": "[masked]", "n": [1.5e3, "[masked]"], "ok": true}`},
		{`"quoted-key"`, `{"a":"quoted-key","b":"\"quoted-key\""}`, `{"a":"[masked]","b":"[masked]"}`},
		{`with"a\quote`, `["x with\"a\\quote y"]`, `["x [masked] y"]`},
		{"nabcdefgh", `["\nabcdefgh"]`, `["\nabcdefgh"]`},
		{`{"user":"alice.smith","key":"inner-key"}`, `{"user":"alice.smith","key":"inner-key"}`, `{"user":"alice.smith","key":"[masked]"}`},
		{`Token user="alice.smith", token="inner-key"`, "alice.smith inner-key", "alice.smith [masked]"},
		{"user=alice.smith; sid=abcdefgh", "alice.smith abcdefgh", "alice.smith [masked]"},
		{"ab/cd+efgh=", "ab/cd%2Befgh%3D ab&#x2F;cd&#43;efgh&#x3D; ab%252Fcd%252befgh%253D", "[masked] [masked] [masked]"},
		{"ab/cd+efgh=", `["{\"k\":\"ab\\/cd\\u002Befgh=\"}"]`, `["{\"k\":\"[masked]\"}"]`},
		{`with"a-quote`, "with&quot;a-quote", "[masked]"},
		{"a-secret-key", "QmVhcmVyIGEtc2VjcmV0LWtleQo=", "QmVhcmVyIGEt[masked]eQo="},
		{"alice.smith:pw", "alice.smith alice.smith:pw", "alice.smith [masked]"},
		{"alice.smith:long-password", "alice.smith long-password", "alice.smith [masked]"},
		{"sk_a_long_key:X", "sk_a_long_key", "[masked]"},
		{"sk_a_long_key:x-oauth-basic", "sk_a_long_key x-oauth-basic", "[masked] x-oauth-basic"},
	} {
		if got := (List{}).With(c.credential).Mask(c.text); got != c.want {
			t.Errorf("with %s:\n got %s\nwant %s", c.credential, got, c.want)
		}
	}
}

func TestHeadersAreToldApart(t *testing.T) {
	const plain, unknown, credential = "plain", "unknown", "credential"
	for header, want := range map[string]string{
		"X-GitHub-Api-Version: 2022-11-28": plain, "Accept: application/vnd.github+json": plain, "Prefer: return=minimal": plain,
		"Accept-Language: sk-SK": plain, "Api-Username: alice.smith": plain, "X-Auth-Email: a@example.com": plain,
		"X-Tenant-Id: acme-corp": plain, "X-Whatever: 2024-01-31": plain,
		"X-Shop: 0123456789": unknown, "X-Atlassian-Token: no-check": unknown,
		"Authorization: abc": credential, "X-API-Key: abc": credential, "apikey: abc": credential, "PRIVATE-TOKEN: abc": credential,
		"X-User-Key: abc": credential, "X-Session-Id: abc": credential, "Cookie: a=b": credential, "X-Access-Key-Id: abc": credential,
		"X-User: Bearer abc": credential, "X-Version: ghp_0123456789abcdefghij": credential,
	} {
		name, value, _ := strings.Cut(header, ": ")
		got := unknown
		if IsPlain(name, value) {
			got = plain
		} else if IsCredential(name, value) {
			got = credential
		}
		if got != want {
			t.Errorf("%s is %s, want %s", header, got, want)
		}
	}
}

func FuzzMaskedJSONIsValid(f *testing.F) {
	f.Add(`{"a":12345678,"12345678":["x12345678"]}`, "12345678")
	f.Add(`["abcd","efgh"]`, `abcd","efgh`)
	f.Fuzz(func(t *testing.T, text, credential string) {
		if masked := (List{}).With(credential).Mask(text); tree.Read(text) != nil && tree.Read(masked) == nil {
			t.Errorf("%s became %s", text, masked)
		}
	})
}
