package openapi

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func readScheme(name string, n *tree.Node) catalog.Scheme {
	scheme := catalog.Bearer(name)
	switch strings.ToLower(n.Get("type").Str()) {
	case "apikey":
		scheme = readKeyScheme(name, n)
	case "basic":
		scheme.Prefix = "Basic"
	case "http":
		word := cmp.Or(n.Get("scheme").Str(), scheme.Prefix)
		scheme.Prefix = strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
		scheme.Signature = signatureIn(word)
	case "oauth2":
		flows := readFlows(n)
		scheme.Flows = flows
		scheme.TokenURL = cmp.Or(flows.Client.TokenURL, flows.Code.TokenURL, flows.Password.TokenURL, flows.Device.TokenURL)
	case "openidconnect":
		scheme.Flows = &catalog.Flows{DiscoveryURL: n.Get("openIdConnectUrl").Str()}
	}
	scheme.Deprecated = isDeprecated(name, n)
	return scheme
}

func readKeyScheme(name string, n *tree.Node) catalog.Scheme {
	in := catalog.Place(strings.ToLower(cmp.Or(n.Get("in").Str(), "header")))
	scheme := catalog.Scheme{Name: name, In: in, Key: cmp.Or(n.Get("name").Str(), name)}
	if in != catalog.Header || !strings.EqualFold(scheme.Key, "Authorization") {
		return scheme
	}
	description := n.Get("description").Str()
	scheme.Signature = signatureIn(n.Get("x-amazon-apigateway-authtype").Str() + " " + name + " " + description)
	if scheme.Signature == "" {
		scheme.KeyPrefix = keyPrefix(name, description)
	}
	return scheme
}

func readFlows(n *tree.Node) *catalog.Flows {
	read := func(name, startKey string) catalog.Flow {
		flow := n.Get("flows", name)
		return catalog.Flow{
			AuthorizationURL: flow.Get(startKey).Str(),
			TokenURL:         flow.Get("tokenUrl").Str(),
			RefreshURL:       flow.Get("refreshUrl").Str(),
		}
	}
	flows := catalog.Flows{
		Code:     read("authorizationCode", "authorizationUrl"),
		Device:   read("deviceAuthorization", "deviceAuthorizationUrl"),
		Client:   read("clientCredentials", ""),
		Password: read("password", ""),
	}
	if flows != (catalog.Flows{}) {
		return &flows
	}
	// A flow under a name of the document's own making still says where tokens come from.
	for _, flow := range n.Get("flows").Members() {
		flows.Client.TokenURL = cmp.Or(flows.Client.TokenURL, flow.Value.Get("tokenUrl").Str())
	}
	flows.DiscoveryURL = n.Get("oauth2MetadataUrl").Str()
	return &flows
}

func signatureIn(text string) string {
	text = strings.ToLower(text)
	for _, sign := range []string{"sigv4", "aws4-hmac", "aws_iam", "signature version 4", "signature v4", "awss3"} {
		if strings.Contains(text, sign) {
			return "AWS Signature Version 4 (SigV4)"
		}
	}
	return ""
}

// selfDeprecating does not match a description that calls another scheme deprecated.
var selfDeprecating = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[.!(\[])\W*deprecated\b|\b(this|it)\b[^.,;]*\b(is|been|now) deprecated`)
})

func isDeprecated(name string, n *tree.Node) bool {
	if n.Get("deprecated").True() || n.Get("x-deprecated").True() || strings.Contains(strings.ToLower(name), "deprecated") {
		return true
	}
	description := strings.ToLower(n.Get("description").Str())
	return strings.Contains(description, "deprecated") && selfDeprecating().MatchString(description)
}
