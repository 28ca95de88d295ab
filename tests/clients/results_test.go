//go:build clients && linux

package clients

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A task is one call, with what the model must get from it.
type task struct {
	name, tool, arguments string
	// rows must all arrive, on as many pages as it takes.
	rows int
	// says must be on the first page.
	says []string
}

const exactID = "9007199254740993"

var tasks = []task{
	{name: "array", tool: "array", arguments: `{}`, rows: 2, says: []string{exactID}},
	{name: "write", tool: "write", arguments: `{}`, rows: 2},
	{name: "large", tool: "large", arguments: `{}`, rows: manyRows, says: []string{exactID}},
	{name: "foreign", tool: "foreign", arguments: `{}`, rows: manyRows},
	{name: "script", tool: "call_read", arguments: `{"script":"console.log('logged'); return (await call('large')).items"}`, rows: manyRows, says: []string{exactID, "Log:"}},
	{name: "number", tool: "call_read", arguments: `{"script":"return 123456 * 2"}`, says: []string{"246912"}},
	{name: "stream", tool: "stream", arguments: `{}`, rows: manyRows},
	{name: "job", tool: "start_job", arguments: `{}`, rows: manyRows, says: []string{"job_id: j7"}},
	{name: "error", tool: "refused", arguments: `{}`, says: []string{"HTTP 409", "it is locked"}},
	{name: "broken stream", tool: "broken", arguments: `{}`, rows: manyRows, says: []string{"out of fuel", "Text so far"}},
	{name: "image", tool: "image", arguments: `{}`, says: []string{"image/png", "iVBORw0KGgo"}},
}

var (
	codexCalling  = codex{model: "gpt-5.5"}
	codexFromCode = codex{model: "gpt-6-sol", fromCode: true}
)

func TestResultsOverStdio(t *testing.T) {
	for name, client := range map[string]program{
		"claude":            claude{},
		"codex":             codexCalling,
		"codex from code":   codexFromCode,
		"codex other model": codex{model: "local"},
		"gemini":            gemini{},
	} {
		t.Run(name, func(t *testing.T) { checkTasks(t, client, overStdio(t), tasks) })
	}
}

func TestResultsOverHTTP(t *testing.T) {
	for name, client := range map[string]program{"claude": claude{}, "codex": codexFromCode, "gemini": gemini{}} {
		t.Run(name, func(t *testing.T) { checkTasks(t, client, overHTTP(t), tasks) })
	}
}

func TestStructuredResults(t *testing.T) {
	some := []task{
		{name: "foreign", tool: "foreign", arguments: `{}`, rows: manyRows},
		{name: "stream", tool: "stream", arguments: `{}`, rows: manyRows},
	}
	for name, client := range map[string]program{"claude": claude{}, "codex": codexFromCode, "gemini": gemini{}} {
		t.Run(name, func(t *testing.T) { checkTasks(t, client, overStdio(t, "--structured"), some) })
	}
}

func TestClaudeTakesALargerMaxChars(t *testing.T) {
	large := task{tool: "large", arguments: `{}`, rows: manyRows}
	pages := converse(t, claude{}, overStdio(t, "--max-chars", "200000"), []task{large}).pages[0]
	large.check(t, pages)
	if len(pages) != 1 {
		t.Errorf("the answer took %d pages, want 1", len(pages))
	}
}

func TestClaudeWithNobodyToAsk(t *testing.T) {
	write := task{name: "write", tool: "write", arguments: `{}`, says: []string{"nothing was sent", "without an answer"}}
	checkTasks(t, claude{}, overStdio(t, "--confirm", "writes"), []task{write})
}

func TestCodexKeepsTheDescriptionsOfALargeSchema(t *testing.T) {
	describe := task{tool: "describe_tool", arguments: `{"name":"wide"}`, says: []string{strings.Repeat(plainFiller, 3)}}
	scripted := converse(t, codex{model: "local"}, overStdio(t), []task{describe})
	describe.check(t, scripted.pages[0])
	if !strings.Contains(scripted.firstRequest, "Filter number 39.") {
		t.Error("the model was not shown the arguments' descriptions")
	}
}

func checkTasks(t *testing.T, client program, bridge entry, tasks []task) {
	scripted := converse(t, client, bridge, tasks)
	for i, each := range tasks {
		t.Run(each.name, func(t *testing.T) { each.check(t, scripted.pages[i]) })
	}
}

// clientsWords are what the clients write when they cut or refuse a result.
var clientsWords = regexp.MustCompile(`truncated|omitted|too large|exceeds maximum|Invalid input`)

func (k task) check(t *testing.T, pages []string) {
	if len(pages) == 0 {
		t.Fatal("the model got no result")
	}
	for _, page := range pages {
		if clientsWords.MatchString(page) {
			t.Fatalf("the client says %q: %.300s", clientsWords.FindString(page), page)
		}
	}
	for _, phrase := range k.says {
		if !strings.Contains(pages[0], phrase) {
			t.Errorf("%q is missing from %.600s", phrase, pages[0])
		}
	}
	checkRows(t, pages, k.rows)
}

var rowMark = regexp.MustCompile(`\(row (\d+)\)`)

func checkRows(t *testing.T, pages []string, want int) {
	next := 0
	for p, page := range pages {
		for i, mark := range rowMark.FindAllStringSubmatch(page, -1) {
			row, _ := strconv.Atoi(mark[1])
			// A text's page may end in the middle of a mark.
			afterSplitMark := p > 0 && i == 0 && row == next+1
			// A structured result that is printed whole has its rows twice.
			repeated := i > 0 && row < next
			if row != next && !afterSplitMark && !repeated {
				t.Fatalf("page %d has row %d where %d should be", p, row, next)
			}
			next = max(next, row+1)
		}
	}
	if next != want {
		t.Errorf("%d of %d rows arrived: %.600s", next, want, pages[len(pages)-1])
	}
}
