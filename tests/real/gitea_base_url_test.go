//go:build real && linux

package real

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/session"
)

func TestGiteaAnOrdinary404DoesNotBlameTheBaseURL(t *testing.T) {
	repository := gitea.NewRepository(t)

	result := openGitea(t).TryRead("issue_get_issue", inRepository(repository, session.Arguments{"index": 99}))

	expectError(t, result, "HTTP 404")
	if strings.Contains(strings.ToLower(result.Text()), "base") {
		t.Errorf("the base URL is right: %s", result)
	}
}
