//go:build real && linux

package real

import (
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// newRepositoryWithFeature has a branch "feature" that adds feature.txt.
func newRepositoryWithFeature(t *testing.T) *servers.Repository {
	t.Helper()
	repository := gitea.NewRepository(t)
	repository.Post(t, "/contents/feature.txt", `{"new_branch": "feature", "content": "`+toBase64("A feature\n")+`"}`)
	return repository
}

// newPullRequest proposes that branch as pull request 1.
func newPullRequest(t *testing.T) *servers.Repository {
	t.Helper()
	repository := newRepositoryWithFeature(t)
	repository.Post(t, "/pulls", `{"head": "feature", "base": "main", "title": "Add a feature"}`)
	return repository
}

func TestGiteaCreateAndDeleteABranch(t *testing.T) {
	repository := gitea.NewRepository(t)
	bridge := openGitea(t)

	bridge.Write("repo_create_branch", inRepository(repository, session.Arguments{"new_branch_name": "fix/login"}))
	start := repository.Get(t, "/branches/main").Get("commit.id").String()
	expectEqual(t, "head", repository.Get(t, "/branches/fix/login").Get("commit.id").String(), start)

	bridge.Write("repo_delete_branch", inRepository(repository, session.Arguments{"branch": "fix/login"}))
	expectEqual(t, "the branch exists", repository.Exists(t, "/branches/fix/login"), false)
}

func TestGiteaOpenAPullRequest(t *testing.T) {
	repository := newRepositoryWithFeature(t)

	result := openGitea(t).Write("repo_create_pull_request", inRepository(repository, session.Arguments{
		"head":  "feature",
		"base":  "main",
		"title": "Add a feature",
		"body":  "It was asked for.",
	}))

	pull := repository.Get(t, "/pulls/"+result.Get("number").String())
	expectEqual(t, "pull request", pull.Get("[state,head.ref,base.ref,title,body]").Raw, `["open","feature","main","Add a feature","It was asked for."]`)
}

func TestGiteaReviewAPullRequest(t *testing.T) {
	repository := newPullRequest(t)
	bridge := openGitea(t)

	diff := bridge.Read("repo_download_pull_diff_or_patch", inRepository(repository, session.Arguments{"index": 1, "diffType": "diff"}))
	bridge.Write("repo_create_pull_review", inRepository(repository, session.Arguments{"index": 1, "event": "COMMENT", "body": "Needs a test."}))

	expectMention(t, diff, "+A feature")
	expectEqual(t, "diff", diff.Body, string(repository.Download(t, "/pulls/1.diff")))
	expectEqual(t, "reviews", repository.Get(t, "/pulls/1/reviews").Get("#.body").Raw, `["Needs a test."]`)
}

func TestGiteaMergeAPullRequest(t *testing.T) {
	repository := newPullRequest(t)
	// Gitea looks for conflicts in the background, and refuses to merge until it is done.
	eventually(t, "the pull request is mergeable", func() bool {
		return repository.Get(t, "/pulls/1").Get("mergeable").Bool()
	})

	openGitea(t).Write("repo_merge_pull_request", inRepository(repository, session.Arguments{"index": 1, "Do": "squash"}))

	expectEqual(t, "merged", repository.Get(t, "/pulls/1").Get("merged").Bool(), true)
	expectEqual(t, "content on main", string(repository.Download(t, "/raw/feature.txt?ref=main")), "A feature\n")
}
