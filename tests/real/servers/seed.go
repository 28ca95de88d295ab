//go:build real && linux

package servers

import (
	"encoding/base64"
	"fmt"
	"sync/atomic"
	"testing"
)

// seeded numbers repositories and namespaces, so that each test has its own.
var seeded atomic.Int64

func uniqueName() string {
	return fmt.Sprintf("task-%d", seeded.Add(1))
}

// A Repository belongs to GiteaUser. Its client's paths follow /repos/OWNER/NAME.
type Repository struct {
	Client
	Name string
}

// NewRepository makes a private repository with a README.md on the branch main.
// Being private, it answers only a bridge that sends the credential.
func (g *Gitea) NewRepository(t testing.TB) *Repository {
	t.Helper()
	name := uniqueName()
	g.Post(t, "/user/repos", fmt.Sprintf(`{"name": %q, "private": true, "auto_init": true, "readme": "Default"}`, name))
	client := g.Client
	client.BaseURL += "/repos/" + GiteaUser + "/" + name
	return &Repository{Client: client, Name: name}
}

// Commit adds a file to a branch.
func (r *Repository) Commit(t testing.TB, branch, path, content string) {
	t.Helper()
	encoded := base64.StdEncoding.EncodeToString([]byte(content))
	r.Post(t, "/contents/"+path, fmt.Sprintf(`{"branch": %q, "content": %q}`, branch, encoded))
}

// A Namespace has a client for each API group, whose paths follow /namespaces/NAME.
type Namespace struct {
	Name       string
	Core, Apps Client
}

// NewNamespace makes an empty namespace.
func (k *Kubernetes) NewNamespace(t testing.TB) *Namespace {
	t.Helper()
	name := uniqueName()
	k.Post(t, "/api/v1/namespaces", fmt.Sprintf(`{"metadata": {"name": %q}}`, name))
	namespace := &Namespace{Name: name, Core: k.Client, Apps: k.Client}
	namespace.Core.BaseURL += "/api/v1/namespaces/" + name
	namespace.Apps.BaseURL += "/apis/apps/v1/namespaces/" + name
	return namespace
}
