//go:build real && linux

package real

import (
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

func TestGiteaCreateAndDeleteARepository(t *testing.T) {
	const path = "/repos/" + servers.GiteaUser + "/shop"
	bridge := openGitea(t)

	bridge.Write("create_current_user_repo", session.Arguments{"name": "shop", "private": true})
	expectEqual(t, "private", gitea.Get(t, path).Get("private").Bool(), true)

	bridge.Write("repo_delete", session.Arguments{"owner": servers.GiteaUser, "repo": "shop"})
	expectEqual(t, "the repository exists", gitea.Exists(t, path), false)
}

func TestGiteaTurnOffOneSetting(t *testing.T) {
	repository := gitea.NewRepository(t)

	openGitea(t).Write("repo_edit", inRepository(repository, session.Arguments{"has_wiki": false}))

	expectEqual(t, "settings", repository.Get(t, "").Get("[has_wiki,has_issues,private]").Raw, `[false,true,true]`)
}
