package transport

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// discoverAt asks a site that has metadata at one path, and a web page at all others.
func discoverAt(t *testing.T, issuerPath, metadataPath, metadata string) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != metadataPath {
			fmt.Fprint(w, "<html>")
			return
		}
		fmt.Fprint(w, strings.ReplaceAll(metadata, "ISSUER", "http://"+r.Host+issuerPath))
	}))
	defer site.Close()
	keysURL, err := discoverKeys(t.Context(), site.URL+issuerPath)
	if err != nil {
		return err.Error()
	}
	return "found " + keysURL
}

func TestMetadataIsFoundWhereverServersPutIt(t *testing.T) {
	for metadataPath, issuerPath := range map[string]string{
		"/.well-known/openid-configuration":            "/",
		"/.well-known/oauth-authorization-server":      "",
		"/.well-known/oauth-authorization-server/team": "/team/",
		"/.well-known/openid-configuration/team":       "/team",
		"/team/.well-known/openid-configuration":       "/team",
		"/team/.well-known/oauth-authorization-server": "/team",
	} {
		got := discoverAt(t, issuerPath, metadataPath, `{"issuer":"ISSUER","jwks_uri":"https://keys.example/"}`)
		contains(t, got, "found https://keys.example/")
	}
}

func TestUnfitMetadata(t *testing.T) {
	for metadata, want := range map[string]string{
		`{"issuer":"ISSUER/","jwks_uri":"https://keys.example/"}`: "must be given exactly so",
		`{"issuer":"ISSUER"}`: "no jwks_uri",
		`{"issuer":"ISSUER","jwks_uri":"http://keys.example/"}`: "must be an https URL",
	} {
		contains(t, discoverAt(t, "", "/.well-known/oauth-authorization-server", metadata), want)
	}
}

func TestNoStepOfARedirectIsInClear(t *testing.T) {
	next := httptest.NewRequest(http.MethodGet, "http://keys.example/", nil)
	if staySafe(next, nil) == nil {
		t.Error("a redirect to plain HTTP is followed")
	}
}
