//go:build real && linux

package real

import (
	"crypto/rand"
	"fmt"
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

// Every field of this body is optional, yet Gitea refuses a request without one.
func TestGiteaAddACollaborator(t *testing.T) {
	repository := gitea.NewRepository(t)
	gitea.Post(t, "/admin/users", fmt.Sprintf(`{"username": "guest", "email": "guest@example.com", "password": %q}`, rand.Text()))

	openGitea(t).Write("repo_add_collaborator", inRepository(repository, session.Arguments{"collaborator": "guest"}))

	expectEqual(t, "collaborators", repository.Get(t, "/collaborators").Get("#.login").Raw, `["guest"]`)
}
