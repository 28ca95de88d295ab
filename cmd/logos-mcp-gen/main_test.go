package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func TestExitCodes(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("api.yaml", []byte("{openapi: 3.0.3, paths: {/a: {get: {}}, /b: {get: {}}, /c: 1}}"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		args string
		code int
		says string
	}{
		{"--help", 0, "--overlay FILE"},
		{"--out api", 2, "--spec and --out are required"},
		{"--spec none.yaml --out api", 2, "none.yaml"},
		{"--spec api.yaml --out api --check", 1, "client.gen.go"},
		{"--spec api.yaml --out api --check", 1, "out of date"},
		{"--spec api.yaml --out api", 0, "warning: /c is left out"},
		{"--spec api.yaml --out api --check", 0, ""},
		{"--spec api.yaml --out api --check --exclude /b", 1, "catalog.gen.go"},
		{"--spec api.yaml --out api --include /d", 2, "with --include PATTERN."},
		{"--spec api.yaml --out api.yaml", 2, "api.yaml"},
	} {
		var output strings.Builder
		if code := run(strings.Fields(step.args), &output, &output); code != step.code || !strings.Contains(output.String(), step.says) {
			t.Errorf("%s: exit %d, want %d and %q:\n%s", step.args, code, step.code, step.says, &output)
		}
	}
}

func TestAProtectedDocument(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("KEY", "generator-secret")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Token generator-secret" {
			w.Header().Set("WWW-Authenticate", "Token")
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, "{openapi: 3.0.3, paths: {/a: {get: {}}}}")
	}))
	defer server.Close()
	args := []string{"--spec", server.URL + "/api.yaml", "--out", "api"}
	var output strings.Builder
	if run(args, &output, &output) != 2 || !strings.Contains(output.String(), "--key-env") {
		t.Errorf("with no key: %s", &output)
	}
	if run(append(args, "--key-env", "KEY"), &output, &output) != 0 {
		t.Errorf("with the key: %s", &output)
	}
}
