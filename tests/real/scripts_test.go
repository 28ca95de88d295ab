//go:build real && linux

package real

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// seedIssues opens issues, each with the label and the assignee that go with its number.
func seedIssues(t *testing.T, count int, labelOf, assigneeOf func(n int) string) *servers.Repository {
	repository := gitea.NewRepository(t)
	labels := map[string]string{}
	for n := range count {
		label := labelOf(n)
		if labels[label] == "" {
			labels[label] = repository.Post(t, "/labels", `{"color": "#cc0000", "name": "`+label+`"}`).Get("id").Raw
		}
		repository.Post(t, "/issues", fmt.Sprintf(`{"title": "Issue %d", "body": "It fails on the second try.", "labels": [%s], "assignees": [%s]}`, n, labels[label], assigneeOf(n)))
	}
	return repository
}

func TestScriptCountsOpenBugsPerAssignee(t *testing.T) {
	repository := seedIssues(t, 160,
		func(n int) string { return []string{"docs", "bug", "bug", "bug"}[n%4] },
		func(n int) string { return []string{"", `"` + servers.GiteaUser + `"`}[min(n%3, 1)] })
	m := &meter{t: t, bridge: openGitea(t)}
	byHand := map[string]int{}
	for _, issue := range m.giteaPages("issue_list_issues", "assignee.login", inRepository(repository, session.Arguments{"labels": "bug"})) {
		byHand[issue.Get("assignee.login").Str]++
	}

	result := m.compareWithScript("Open bugs per assignee", `
		const count = {};
		for await (const issue of items("issue_list_issues", {...args, labels: "bug"}))
			count[issue.assignee?.login] = (count[issue.assignee?.login] ?? 0) + 1;
		return count;`, inRepository(repository, session.Arguments{}))

	expectEqual(t, "by hand", fmt.Sprint(byHand), "map[:40 ops:80]")
	expectEqual(t, "by script", result.Get("[undefined,ops]").Raw, "[40,80]")
}

func TestScriptFindsPullRequestsWithNoReview(t *testing.T) {
	repository := gitea.NewRepository(t)
	for n := 1; n <= 12; n++ {
		repository.Post(t, fmt.Sprintf("/contents/%d.txt", n), fmt.Sprintf(`{"new_branch": "b%d", "content": "YQ=="}`, n))
		repository.Post(t, "/pulls", fmt.Sprintf(`{"head": "b%d", "base": "main", "title": "Change %[1]d"}`, n))
		if n%4 != 0 {
			repository.Post(t, fmt.Sprintf("/pulls/%d/reviews", n), `{"event": "COMMENT", "body": "Seen."}`)
		}
	}
	m := &meter{t: t, bridge: openGitea(t)}
	var byHand []int64
	for _, pull := range m.giteaPages("repo_list_pull_requests", "number", inRepository(repository, session.Arguments{})) {
		number := pull.Get("number").Int()
		if m.read("repo_list_pull_reviews", inRepository(repository, session.Arguments{"index": number, "_fields": "id"})).Body == "[]" {
			byHand = append(byHand, number)
		}
	}

	result := m.compareWithScript("Pull requests with no review", `
		const pulls = await items("repo_list_pull_requests", args);
		const reviews = await Promise.all(pulls.map(pull => call("repo_list_pull_reviews", {...args, index: pull.number})));
		return pulls.filter((_, i) => reviews[i].length === 0).map(pull => pull.number).sort((a, b) => a - b);`, inRepository(repository, session.Arguments{}))

	expectEqual(t, "by hand", fmt.Sprint(slices.Sorted(slices.Values(byHand))), "[4 8 12]")
	expectEqual(t, "by script", result.Body, "[4,8,12]")
}

func TestScriptClosesStaleIssues(t *testing.T) {
	seed := func() *servers.Repository {
		return seedIssues(t, 40, func(n int) string { return []string{"stale", "fresh"}[n/35] }, func(int) string { return "" })
	}
	first, second := seed(), seed()
	m := &meter{t: t, bridge: openGitea(t)}
	for _, issue := range m.giteaPages("issue_list_issues", "number", inRepository(first, session.Arguments{"labels": "stale"})) {
		m.count(m.bridge.TryWrite("issue_edit_issue", inRepository(first, session.Arguments{"index": issue.Get("number").Int(), "state": "closed"})))
	}

	// Gitea's pages hold 30, so closing while paging would miss some.
	result := m.compareWithScript("Close 35 stale issues", `
		for await (const issue of items("issue_list_issues", {...args, labels: "stale"}))
			await call("issue_edit_issue", {...args, index: issue.number, state: "closed"});
		return "done";`, inRepository(second, session.Arguments{}), "issue_edit_issue")

	expectMention(t, result, "Writes made: 35 of issue_edit_issue.")
	for _, repository := range []*servers.Repository{first, second} {
		expectEqual(t, "open issues", repository.Get(t, "/issues?state=open").Get("#.number").Raw, "[40,39,38,37,36]")
	}
}

func TestScriptCountsConfigMaps(t *testing.T) {
	namespace := kubernetes.NewNamespace(t)
	for n := range 600 {
		namespace.Core.Post(t, "/configmaps", fmt.Sprintf(`{"metadata": {"name": "settings-%d"}, "data": {"level": "info"}}`, n))
	}
	m := &meter{t: t, bridge: openKubernetes(t, servers.V2)}
	byHand := 0
	for token := ""; byHand == 0 || token != ""; {
		page := m.read("list_core_v1_namespaced_config_map", session.Arguments{
			"namespace": namespace.Name, "limit": 250, "continue": token, "_fields": "items.metadata.name,metadata.continue",
		})
		byHand += len(page.Get("items").Array())
		token = page.Get("metadata.continue").Str
	}

	result := m.compareWithScript("Count 600 ConfigMaps",
		`return (await items("list_core_v1_namespaced_config_map", {...args, limit: 250})).length`, session.Arguments{"namespace": namespace.Name})

	expectEqual(t, "by hand", byHand, 600)
	expectEqual(t, "by script", result.Body, "600")
}

func TestScriptFindsErrorsInALog(t *testing.T) {
	const lines = 4500
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/openapi.json" {
			fmt.Fprint(w, `{"openapi": "3.1.0", "paths": {"/log": {"get": {"operationId": "get_log"}}}}`)
			return
		}
		for n := 1; n <= lines; n++ {
			level := []string{"ERROR", "INFO"}[min(n%1400, 1)]
			fmt.Fprintf(w, "2027-01-02T09:30:00Z %s request %d was served from the cache\n", level, n)
		}
	}))
	defer api.Close()
	m := &meter{t: t, bridge: session.Open(t, "--spec", api.URL+"/openapi.json", "--base-url", api.URL, "--scripts", "on")}
	log := ""
	for strings.Count(log, "\n") < lines {
		log += m.read("get_log", session.Arguments{"_offset": len(log)}).Body
	}

	result := m.compareWithScript("Three error lines in a log",
		`return (await call("get_log")).split("\n").filter(line => line.includes("ERROR"))`, session.Arguments{})

	expectEqual(t, "by hand", strings.Count(log, "ERROR"), 3)
	expectEqual(t, "by script", len(gjson.Parse(result.Body).Array()), 3)
	expectMention(t, result, "request 1400 ", "request 2800 ", "request 4200 ")
}

func TestScriptEditsAFile(t *testing.T) {
	repository := gitea.NewRepository(t)
	repository.Commit(t, "main", "docs/café.md", "Größe: 1\n")

	result := openGitea(t).Call("call_write", session.Arguments{
		"tools":     []string{"repo_update_file"},
		"arguments": inRepository(repository, session.Arguments{"filepath": "docs/café.md"}),
		"script": `const file = await call("repo_get_contents", args);
			await call("repo_update_file", {...args, sha: file.sha, content: toBase64(fromBase64(file.content).replace("1", "2 😀"))});`,
	})

	expectMention(t, result, "Writes made: 1")
	expectEqual(t, "file", string(repository.Download(t, "/raw/docs/café.md")), "Größe: 2 😀\n")
}
