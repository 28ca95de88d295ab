//go:build real && linux

package real

import (
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// Gitea names a page by its sub_url, which is already percent-encoded.
func TestGiteaReadAWikiPageWithASlashInItsTitle(t *testing.T) {
	repository := gitea.NewRepository(t)
	page := repository.Post(t, "/wiki/new", `{"title": "Ops/Run book", "content_base64": "YQ=="}`)
	bridge := openGitea(t)

	encoded := bridge.TryRead("repo_get_wiki_page", inRepository(repository, session.Arguments{"pageName": page.Get("sub_url").Str}))
	expectError(t, encoded, "HTTP 404", "pageName looks percent-encoded")

	plain := bridge.Read("repo_get_wiki_page", inRepository(repository, session.Arguments{"pageName": "Ops/Run-book"}))
	expectEqual(t, "the title", plain.Get("title").Str, "Ops/Run book")
}
