//go:build real && linux

package real

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// People copy the address from the browser, which lacks /api/v1.
func TestGiteaA404NamesTheMissingBasePath(t *testing.T) {
	repository := gitea.NewRepository(t)
	bridge := openGitea(t, "--base-url", gitea.Site.BaseURL)

	result := bridge.TryRead("repo_list_branches", inRepository(repository, session.Arguments{}))

	expectError(t, result, "HTTP 404", "/api/v1")
}

func TestGiteaDoctorNamesTheMissingBasePath(t *testing.T) {
	args := append(gitea.BridgeArgs(), "--base-url", gitea.Site.BaseURL, "doctor")

	report, err := harness.Command(t, args...).Output()

	if err == nil {
		t.Errorf("doctor found nothing broken:\n%s", report)
	}
	if !strings.Contains(string(report), "/api/v1") {
		t.Errorf("doctor does not name /api/v1:\n%s", report)
	}
}

func TestGiteaAnOrdinary404DoesNotBlameTheBaseURL(t *testing.T) {
	repository := gitea.NewRepository(t)

	result := openGitea(t).TryRead("issue_get_issue", inRepository(repository, session.Arguments{"index": 99}))

	expectError(t, result, "HTTP 404")
	if strings.Contains(strings.ToLower(result.Text()), "base") {
		t.Errorf("the base URL is right: %s", result)
	}
}
