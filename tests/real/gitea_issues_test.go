//go:build real && linux

package real

import (
	"fmt"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

func TestGiteaFindTheToolAndOpenAnIssue(t *testing.T) {
	repository := gitea.NewRepository(t)
	bridge := openGitea(t)

	bridge.Write(bridge.Find("create an issue"), inRepository(repository, session.Arguments{
		"title":     "Login fails",
		"body":      "With a \"quoted\" name.\nEvery time.",
		"assignees": []string{servers.GiteaUser},
	}))

	issue := repository.Get(t, "/issues/1")
	expectEqual(t, "title", issue.Get("title").String(), "Login fails")
	expectEqual(t, "body", issue.Get("body").String(), "With a \"quoted\" name.\nEvery time.")
	expectEqual(t, "assignee", issue.Get("assignee.login").String(), servers.GiteaUser)
}

func TestGiteaLabelAnIssue(t *testing.T) {
	repository := gitea.NewRepository(t)
	repository.Post(t, "/issues", `{"title": "Login fails"}`)
	repository.Post(t, "/labels", `{"name": "urgent", "color": "#ffaa00"}`)
	bridge := openGitea(t)

	bug := bridge.Write("issue_create_label", inRepository(repository, session.Arguments{"name": "bug", "color": "#ee0701"})).Get("id").Int()
	bridge.Write("issue_add_label", inRepository(repository, session.Arguments{"index": 1, "labels": []int64{bug}}))
	bridge.Write("issue_add_label", inRepository(repository, session.Arguments{"index": 1, "labels": []string{"urgent"}}))
	expectEqual(t, "labels", repository.Get(t, "/issues/1/labels").Get("#.name").Raw, `["bug","urgent"]`)

	bridge.Write("issue_remove_label", inRepository(repository, session.Arguments{"index": 1, "id": bug}))
	expectEqual(t, "labels left", repository.Get(t, "/issues/1/labels").Get("#.name").Raw, `["urgent"]`)
}

func TestGiteaCommentOnAnIssueAndCloseIt(t *testing.T) {
	repository := gitea.NewRepository(t)
	repository.Post(t, "/issues", `{"title": "Login fails", "body": "Every time."}`)
	bridge := openGitea(t)

	bridge.Write("issue_create_comment", inRepository(repository, session.Arguments{"index": 1, "body": "Fixed."}))
	bridge.Write("issue_edit_issue", inRepository(repository, session.Arguments{"index": 1, "state": "closed"}))

	expectEqual(t, "comments", repository.Get(t, "/issues/1/comments").Get("#.body").Raw, `["Fixed."]`)
	expectEqual(t, "issue", repository.Get(t, "/issues/1").Get("[state,title,body]").Raw, `["closed","Login fails","Every time."]`)
}

func TestGiteaListIssuesByLabel(t *testing.T) {
	repository := gitea.NewRepository(t)
	bug := repository.Post(t, "/labels", `{"name": "bug", "color": "#ee0701"}`).Get("id").Int()
	repository.Post(t, "/issues", `{"title": "A wish"}`)
	repository.Post(t, "/issues", fmt.Sprintf(`{"title": "A crash", "labels": [%d]}`, bug))

	result := openGitea(t).Read("issue_list_issues", inRepository(repository, session.Arguments{"labels": "bug", "_fields": "number,title"}))

	expectEqual(t, "issues", result.Body, `[{"number":2,"title":"A crash"}]`)
}

func TestGiteaAttachALogToAnIssue(t *testing.T) {
	repository := gitea.NewRepository(t)
	repository.Post(t, "/issues", `{"title": "A crash"}`)
	const log = "starting\r\npanic: no database\n"

	openGitea(t).Write("issue_create_issue_attachment", inRepository(repository, session.Arguments{
		"index":      1,
		"attachment": session.Arguments{"text": log, "filename": "crash.log"},
	}))

	attachment := repository.Get(t, "/issues/1/assets").Get("0")
	expectEqual(t, "name", attachment.Get("name").String(), "crash.log")
	expectEqual(t, "content", string(gitea.Site.Download(t, "/attachments/"+attachment.Get("uuid").String())), log)
}
