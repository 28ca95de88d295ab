package openapi_test

import (
	"strconv"
	"strings"
	"testing"
)

func TestDescriptions(t *testing.T) {
	for _, c := range [][3]string{ // summary, description, result
		{"", "", "GET /a"},
		{"Find pets.", "", "Find pets"},
		{"Get an a", "At most five.", "Get an a. At most five."},
		{"Find pets", "By tag.", "Find pets. By tag."},
		{"List the pets for a user", "Lists a user's pets.", "Lists a user's pets."},
		{"", "<p>Use <code>a</code> &amp; <owner>.</p> ![x](http://a.test/x.png)", "Use `a` & <owner>."},
		{"", "Takes a **[glob](https://a.test/(1))**.", "Takes a glob."},
		{"", `One. For more information, see "[A](https://a.test)." For more information, see [B](https://b.test). Two.`, "One. Two."},
		{"", `<p>One. For more information about roles, see <a href="https://a.test">Roles</a>.</p><p>Two.</p>`, "One. Two."},
		{"", "One. For more information, see [A](https://a.test)\nin the Help\ndocumentation.\n\nTwo.", "One.\nTwo."},
		{"", "One. Refer to our [guide](https://a.test) to learn more. Two. [Learn more](https://a.test).", "One. Two."},
		{"", "See [the list](https://a.test) and pass its id.", "See the list and pass its id."},
		{"", "Post to https://a.test/hook first.", "Post to https://a.test/hook first."},
	} {
		cat := load(t, v30+"paths: {/a: {get: {summary: "+strconv.Quote(c[0])+", description: "+strconv.Quote(c[1])+"}}}")
		equal(t, cat.Tools[0].Detail().Description, c[2])
	}
	long := load(t, v30+"paths: {/a: {get: {deprecated: true, description: "+strings.Repeat("Déjà vu. ", 900)+"}}}").Tools[0].Detail().Description
	if len(long) > 2048 || !strings.HasPrefix(long, "Deprecated. ") || !strings.HasSuffix(long, "vu. …") {
		t.Errorf("%d bytes: %s", len(long), long)
	}
}

func TestBoilerplate(t *testing.T) {
	const text = `"Revokes an OAuth grant.\n\nOAuth tokens need the ` + "`scope#`" + ` scope.\n\nThis cannot be undone.\n\nIt has these media types.\n\n- ` + "`application/raw`" + `: kind #"`
	described := func(operations int) string {
		return load(t, v30+"paths: {"+repeat(operations, "/a#: {get: {description: "+text+"}}")+"}").Tools[0].Detail().Description
	}
	equal(t, described(5), "Revokes an OAuth grant.\nThis cannot be undone.")
	contains(t, described(4), "OAuth tokens need the `scope0` scope.")
}

func TestFastAPITitles(t *testing.T) {
	tool := load(t, v31+withBody("{title: Body_make_a_post, properties: {source_id: {title: Source Id}, n: {title: Rows to skip}}}")).Tools[0]
	contains(t, tool.Detail().Input, `"v":{"properties":{"source_id":{},"n":{"description":"Rows to skip"}}}`)
}
