package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// wantAmong fails unless the answer has each of the tools within its first lines.
func wantAmong(t *testing.T, x *Index, query string, first int, names ...string) {
	t.Helper()
	found, _ := x.matches(query)
	found = found[:min(len(found), first)]
	for _, name := range names {
		if !slices.ContainsFunc(found, func(tool *catalog.Tool) bool { return tool.Name == name }) {
			t.Errorf("%q: want %s in the first %d, got\n%s", query, name, first, x.Answer(query))
		}
	}
}

func lastLine(answer string) string { return answer[strings.LastIndexByte(answer, '\n')+1:] }

func TestEachClauseIsAnswered(t *testing.T) {
	x := NewIndex(libraryTools())
	for query, want := range map[string][]string{
		"delete a book cover, list the reading rooms and enable a webhook": {"delete_book_cover", "list_reading_rooms", "enable_webhook"},
		"Comment on a book. Show the loans.":                               {"create_book_comment", "list_loans"},
		"create a book, then delete it":                                    {"create_book", "delete_book"},
		"list book comments and loans":                                     {"list_book_comments", "list_loans"},
		"tidy up by listing book comments and deleting a book":             {"list_book_comments", "delete_book"},
	} {
		// One line may go to the request as a whole.
		wantAmong(t, x, query, len(want)+1, want...)
	}
}

func TestWordsThatOnlyNarrowARequestAreNoClause(t *testing.T) {
	x := NewIndex(libraryTools())
	for _, query := range []string{"list books by title and author", `create a book titled "Stop, and list loans"`, "get book 7, please"} {
		if clauses := clausesOf(parse(x.tokenize(query).tokens)); clauses != nil {
			t.Errorf("%q has %d clauses", query, len(clauses))
		}
	}
}

func TestALongRequestIsReadOrSaysSo(t *testing.T) {
	x := NewIndex(libraryTools())
	wantAmong(t, x, strings.Repeat("very ", 100)+"old loans", 1, "list_loans")
	got := lastLine(x.Answer(strings.Repeat("book ", maxRequest) + "loans"))
	if got != "(Only the first 2000 bytes of the request were read.)" {
		t.Errorf("the answer ends in %q", got)
	}
}

func TestMoreClausesThanLinesAreNoted(t *testing.T) {
	var rows, clauses []string
	for _, fruit := range strings.Fields("apple cherry date fig grape lemon lime mango melon peach pear") {
		rows = append(rows, fmt.Sprintf("get_%[1]s GET /%[1]s fruit Get %[1]s", fruit))
		clauses = append(clauses, "get the "+fruit)
	}
	x := NewIndex(toolsFrom(strings.Join(rows, "\n")))
	for count, want := range map[int]bool{maxMatches: false, maxMatches + 1: true} {
		got := x.Answer(strings.Join(clauses[:count], ", "))
		if strings.HasPrefix(lastLine(got), "(Not every part") != want {
			t.Errorf("%d clauses gave\n%s", count, got)
		}
	}
}

func TestANameOrTitleBringsTheAPIsOwnSearch(t *testing.T) {
	x := NewIndex(toolsFrom(library + "\nsearch_users GET /v1/search/users users Search users"))
	wantAmong(t, x, "show the comments on the book Middlemarch", 1, "list_book_comments")
	wantAmong(t, x, "show the comments on the book Middlemarch", 3, "search_books")
	wantAmong(t, x, `show the comments on the book "the old curiosity shop"`, 3, "search_books")
	wantAmong(t, x, "list the loans of Ada Lovelace", 3, "search_users")
	for _, query := range []string{"list the loans of U123", "list the Loans", `add the comment "Well Written" to a book`, "create a book called Middlemarch", "List loans. Hurry."} {
		q := x.tokenize(query)
		if needsFinder(q, parse(q.tokens)) {
			t.Errorf("%q names nothing to look up", query)
		}
	}
}

func TestToSetIsToCreateOrUpdate(t *testing.T) {
	x := NewIndex(toolsFrom(library + `
set_secret_readers PUT /v1/secrets/{id}/readers secrets Set readers for a secret
put_secret PUT /v1/secrets/{id} secrets Create or update a library secret
update_secret_alert PATCH /v1/alerts/{id} secrets Update a secret alert`))
	for _, query := range []string{"set a secret", "change a secret", "add a secret"} {
		wantAmong(t, x, query, 1, "put_secret")
	}
	wantAmong(t, x, "set the readers of a secret", 1, "set_secret_readers")
}

func TestARequestMayNameAMount(t *testing.T) {
	var tools []*catalog.Tool
	// The descriptions link to acme, and the titles have the word "loans".
	for _, mount := range []string{"town", "acme", "town_hall", "loans"} {
		for _, tool := range libraryTools() {
			tool.Mount, tool.Name = mount, mount+"_"+tool.Name
			tools = append(tools, tool)
		}
	}
	x := NewIndex(tools)
	for query, want := range map[string]string{
		"delete a book in Acme":   "acme_delete_book",
		"acme star a book":        "acme_star_book",
		"list town_hall's books":  "town_hall_list_books",
		"acme_webhook_disable":    "acme_disable_webhook",
		"list loans":              "loans_list_loans",
		"list books in loans":     "loans_list_books",
		"loans get a user":        "loans_get_user",
		"list loans in town_hall": "town_hall_list_loans",
		"acme":                    "acme_list_books",
	} {
		wantAmong(t, x, query, 1, want)
	}
}
