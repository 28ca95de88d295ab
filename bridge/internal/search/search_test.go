package search

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// library is a small API: name, method, path, tag and summary.
const library = `
list_books GET /v1/books books List books
create_book POST /v1/books books Create a book
get_book GET /v1/books/{id} books Get a book
update_book PATCH /v1/books/{id} books Update a book
delete_book DELETE /v1/books/{id} books Delete a book
delete_book_cover DELETE /v1/books/{id}/cover books Delete a book cover
list_book_comments GET /v1/books/{id}/comments books List comments on a book
create_book_comment POST /v1/books/{id}/comments books Create a book comment
star_book PUT /v1/books/{id}/star books Star a book
unstar_book DELETE /v1/books/{id}/star books Remove a star from a book
search_books POST /v1/books/search books Search books
old_loans GET /v1/old/loans loans List loans
list_loans GET /v1/loans loans List loans
get_user GET /v1/users/{id} users Get a user
get_me GET /v1/users/me users Get the authenticated user
list_organizations GET /v1/organizations users List organizations
list_reading_rooms GET /v1/readingrooms rooms List reading rooms
disable_webhook POST /v1/hooks/{id}/disable hooks Disable a webhook
enable_webhook POST /v1/hooks/{id}/enable hooks Enable a webhook
list_shelves GET /v1/shelves rooms 查询书架`

func libraryTools() []*catalog.Tool { return toolsFrom(library) }

func toolsFrom(rows string) []*catalog.Tool {
	var tools []*catalog.Tool
	for _, row := range lines(rows) {
		f := strings.SplitN(row, " ", 5)
		detail := &catalog.Detail{Args: []catalog.Arg{{Name: "id", Required: strings.Contains(f[2], "{id}")}}}
		if f[0] == "update_book" {
			detail.Args = append(detail.Args, catalog.Arg{Name: "isbn", In: catalog.BodyField})
		}
		tools = append(tools, &catalog.Tool{
			Name: f[0], Method: f[1], Path: f[2], Tags: f[3:4], Summary: f[4], Detail: catalog.Ready(detail),
			Text:     "See [the guide](https://docs.acme.test/guide).",
			ReadOnly: f[1] == "GET" || f[0] == "search_books", Deprecated: f[0] == "old_loans",
		})
	}
	return tools
}

func TestSearchPutsTheWantedToolFirst(t *testing.T) {
	x := NewIndex(libraryTools())
	var searches sync.WaitGroup
	for query, want := range map[string]string{
		"show all books":                         "list_books",
		"fetch book 42":                          "get_book",
		"get rid of a book":                      "delete_book",
		"rename a book":                          "update_book",
		"book create":                            "create_book",
		"createBookComment":                      "create_book_comment",
		"comment on a book":                      "create_book_comment",
		"comments on a book":                     "list_book_comments",
		`add a book titled "Comments on a star"`: "create_book",
		"take the star off a book":               "unstar_book",
		"who am I":                               "get_me",
		"orgs":                                   "list_organizations",
		"organisations":                          "list_organizations",
		"readingroom":                            "list_reading_rooms",
		"turn the web hook off":                  "disable_webhook",
		"list loans":                             "list_loans",
		"Acme delete book":                       "delete_book",
		"which endpoint can I use to edit a book": "update_book",
		"书架":                                    "list_shelves",
		"OLD_LOANS":                             "old_loans",
		"delete /v1/books/{book_id}/star":       "unstar_book",
		"https://acme.test/v1/books/7/comments": "list_book_comments",
		"GET /v1/books/":                        "list_books",
		"change the ISBN":                       "update_book",
		"GET /v1/users/me":                      "get_me",
		"GET /v1/users/7?full=1":                "get_user",
	} {
		searches.Go(func() {
			if found, _ := x.matches(query); len(found) == 0 || found[0].Name != want {
				t.Errorf("%q: want %s first, got\n%s", query, want, x.Answer(query))
			}
		})
	}
	searches.Wait()
}

func TestAnswer(t *testing.T) {
	compound := &catalog.Tool{Name: "briefing", Text: "<p>Gathers the <b>news</b>. Slowly.</p>", Detail: catalog.Ready(&catalog.Detail{Args: []catalog.Arg{{Name: "day", Required: true}}, Input: []byte(`{"required":["day"]}`)})}
	x := NewIndex(append(libraryTools(), compound))
	const tags = "Search 21 tools by what you want to do, or by tag: books (11), users (3), loans (2), rooms (2), hooks (2), other (1)"
	for query, want := range map[string]string{
		"get_book":     "get_book GET /v1/books/{id}: Get a book (id)",
		"search_books": "search_books POST /v1/books/search: Search books [call_read]",
		"old_loans":    "old_loans GET /v1/old/loans: List loans [deprecated]",
		"news":         "briefing: Gathers the news (day) [call_write]",
		" ":            tags,
		"zebra":        "No tool matches. " + tags,
	} {
		if got, _, _ := strings.Cut(x.Answer(query), "\n"); got != want {
			t.Errorf("%q:\n got %s\nwant %s", query, got, want)
		}
	}
	got := strings.Split(x.Answer("Books"), "\n")
	if len(got) != maxMatches+1 || got[maxMatches] != "(books has 11 tools; add words to find the others.)" {
		t.Errorf("a tag gave %q", got)
	}
}

func TestUntaggedToolsAreGroupedByPathWithinBounds(t *testing.T) {
	var tools []*catalog.Tool
	for i := range 2000 {
		// With no Detail, indexing would panic if it built one.
		tools = append(tools, &catalog.Tool{Name: fmt.Sprint("t", i), Method: "GET", Path: fmt.Sprintf("/api/v2/area%d/x", i/2)})
	}
	x := NewIndex(tools)
	if got := x.Answer(""); len(got) > 1500 || !strings.Contains(got, ": area0 (2), area1 (2)") || !strings.HasSuffix(got, " more") {
		t.Errorf("%d bytes: %s", len(got), got)
	}
	if got, _ := x.matches("area7"); !slices.Equal(got, tools[14:16]) {
		t.Errorf("area7 found %d tools", len(got))
	}
}

func TestOnlyTheCentralUpdatesHaveTheirArgumentsRead(t *testing.T) {
	var tools []*catalog.Tool
	built := 0
	add := func(method, path, argument string) {
		tools = append(tools, &catalog.Tool{Name: "t", Method: method, Path: path, Detail: func() *catalog.Detail {
			built++
			return &catalog.Detail{Args: []catalog.Arg{{Name: argument}}}
		}})
	}
	for i := range 100 {
		add("PATCH", fmt.Sprint("/minor", i), "size")
	}
	add("PATCH", "/major", "colour")
	add("DELETE", "/major/part", "colour")
	if got, _ := NewIndex(tools).matches("colour"); built != maxEditors || !slices.Equal(got, tools[100:101]) {
		t.Errorf("built %d details and found %d tools", built, len(got))
	}
}

func TestAWordBeforeAVagueNounIsNoVerb(t *testing.T) {
	x := NewIndex(libraryTools())
	for query, want := range map[string]action{"file history": unstated, "open issues": unstated, "file bug": create, "file a history": create} {
		if got := parse(x.tokenize(query).tokens).action; got != want {
			t.Errorf("%q: action %d, want %d", query, got, want)
		}
	}
}

func TestWordListsAreWellFormed(t *testing.T) {
	for _, row := range lines(grammarText) {
		if heading, entries, _ := strings.Cut(row, ": "); entries == "" || strings.Contains(heading, " ") {
			t.Errorf("grammar.txt: %q", row)
		}
	}
	for key, synonyms := range language().synonyms {
		for _, s := range synonyms {
			if both := key + " " + strings.Join(s.stems, " "); strings.ContainsAny(both, ",>~") || strings.Count(key, " ") >= maxPhrase {
				t.Errorf("thesaurus.txt: %q", both)
			}
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for _, seed := range []string{"to", "use to", "who", "stop", `a "`, "\xff", "take off", "/", "GET /", "acme", "book create", "is who", "and", "get it, and, then to", strings.Repeat("book ", 9999)} {
		f.Add(seed, "/{a}b/"+seed, seed)
	}
	f.Fuzz(func(t *testing.T, query, path, text string) {
		odd := &catalog.Tool{Name: "odd", Path: path, Text: text, Detail: catalog.Ready(&catalog.Detail{})}
		got := NewIndex(append(libraryTools(), odd)).Answer(query)
		if got == "" || strings.Count(got, "\n") > maxMatches+2 || utf8.ValidString(path+" "+text) && !utf8.ValidString(got) {
			t.Errorf("%q gave %q", query, got)
		}
	})
}

func TestAnswerNamesASubjectThatNoToolMentions(t *testing.T) {
	x := NewIndex(libraryTools())
	for query, want := range map[string]string{
		"create widget":                `(No name or summary mentions "widget".)`,
		"delete the widgets of a book": `(No name or summary mentions "widgets".)`,
		"create a book":                "",
		"list orgs":                    "",
		"get book Dune":                "",
		"create a book about zebras":   "",
		"GET /v1/users/zebra":          "",
	} {
		found := lines(x.Answer(query))
		got := found[len(found)-1]
		if !strings.HasPrefix(got, "(No name") {
			got = ""
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

func TestRequiredFieldsOfAnOptionalBodyStandApart(t *testing.T) {
	owner := catalog.Arg{Name: "owner", In: catalog.Path, Required: true}
	kind := catalog.Arg{Name: "kind", In: catalog.BodyField, Required: true}
	for want, detail := range map[string]*catalog.Detail{
		"owner, kind":                    {Args: []catalog.Arg{owner, kind}, Body: &catalog.Body{Required: true}},
		"owner; if a body is sent: kind": {Args: []catalog.Arg{owner, kind}, Body: &catalog.Body{}},
		"if a body is sent: kind":        {Args: []catalog.Arg{kind}, Body: &catalog.Body{}},
	} {
		got := required(&catalog.Tool{Detail: catalog.Ready(detail)})
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
