package transport

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/modelcontextprotocol/go-sdk/auth"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// readOnlyKey marks, in a token's Extra, a caller who lacks the write scope.
const readOnlyKey = "logos-mcp/readOnly"

// MayWrite is false if the context belongs to the request of a caller whose token
// lacks HTTPOptions.WriteScope. A hand-written tool that writes by itself should ask it.
func MayWrite(ctx context.Context) bool {
	token := auth.TokenInfoFromContext(ctx)
	return token == nil || token.Extra[readOnlyKey] == nil
}

// scopesOf reads both claims in both forms. RFC 9068 has scope as text with spaces and
// IdentityServer as a list, while Entra ID has scp as text and Okta and Hydra as a list.
func scopesOf(token *oidc.IDToken) []string {
	var payload json.RawMessage
	if err := token.Claims(&payload); err != nil {
		return nil
	}
	claims := tree.Raw(string(payload))
	var scopes []string
	for _, text := range slices.Concat(claims.Get("scope").Strings(), claims.Get("scp").Strings()) {
		scopes = append(scopes, strings.Fields(text)...)
	}
	return scopes
}
