package tree

import (
	"strings"
	"testing"
)

func TestAPathFindsItsValue(t *testing.T) {
	record := Raw(`{"items":[{"id":1.10,"tag":"a"},{"id":2}],"@odata.nextLink":"n","a,b":3,"by":{"2024":{"n":4},"v1.2":{"n":5}},".env":6,"none":[],"page[size]":7,"-x":8,"a*b":9}`)
	for text, want := range map[string]string{
		"items.0.id": "1.10", "items[0].id": "1.10", "items[1]": `{"id":2}`, "items.2": "",
		"items.id": "[1.10,2]", "items[*].id": "[1.10,2]", "items[].id": "[1.10,2]", "items.#.id": "[1.10,2]",
		"items.tag": "", "none.id": "[]",
		"@odata.nextLink": `"n"`, `["@odata.nextLink"]`: `"n"`, `@odata\.nextLink`: `"n"`, `["a,b"]`: "3",
		"by.2024.n": "4", "by[2024].n": "4", "by.v1.2.n": "5", "by.*.n": "[4,5]",
		".env": "6", "page[size]": "7", "items.0.id.deeper": "",
		"by.v*.n": "[5]", "by.*2*.n": "[4,5]", "by.x*": "", "items.t*": "", "@odata.*": `["n"]`, "*Link": `["n"]`,
		"**.n": "[4,5]", "**.id": "[1.10,2]", "**.**.tag": `["a"]`, "**[1].id": "[2]", "by.**.v1.2": `[{"n":5}]`,
		"**.*.**.n": "[4,5]", "by.2024.**": "[4]", "**.nope": "",
		"-x": "8", `["-x"]`: "8", "-*": "[8]", `["a*b"]`: "9", "a*b": "[3,9]",
	} {
		path, err := ParsePath(text)
		if got := record.At(path).String(); err != nil || got != want {
			t.Errorf("%s: got %s, %v, want %s", text, got, err, want)
		}
		if got := record.At(ParseSelectors(path.String())[0].Path).String(); got != want {
			t.Errorf("%s, spelt %s: got %s, want %s", text, path, got, want)
		}
	}
}

func TestASlipInAPathIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"$.status": "JSONPath", "a..b": "key is missing", "a.": "key is missing", ".": "key is missing",
		"items[0.id": "bracket", "items]": "bracket", `["a`: "bracket", "a,b": "one path", "[]": "names nothing",
	} {
		if _, err := ParsePath(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestASearchThatCannotLookEverywhereFindsNothing(t *testing.T) {
	path, _ := ParsePath("**.id")
	for depth, want := range map[int]string{50: "[1,2]", 5000: ""} {
		record := Raw(`{"id":1,"a":` + strings.Repeat("[", depth) + `{"id":2}` + strings.Repeat("]", depth) + "}")
		if got := record.At(path).String(); got != want {
			t.Errorf("%d deep: got %s, want %s", depth, got, want)
		}
	}
}

func TestSelectorsReadBackAsTheyAreSpelt(t *testing.T) {
	for list, want := range map[string]string{
		" a , - b.c ,,":       "a,-b.c",
		`["-x"],--x,a.-x,-`:   `["-x"],-["-x"],a.-x,["-"]`,
		`-**.**.*_url,a.**`:   "-**.*_url,a.*",
		`["a*b"],["**"],-[0]`: `["a*b"],["**"],-[0]`,
		"[].-x*":              "[].-x*",
	} {
		got := ParseSelectors(list).String()
		if got != want || ParseSelectors(got).String() != want {
			t.Errorf("%s: got %s, want %s", list, got, want)
		}
	}
}

func TestAPatternFitsWholeKeys(t *testing.T) {
	for _, c := range []struct{ pattern, fits, fitsNot string }{
		{pattern: "*_url", fits: "_url", fitsNot: "a_urls"},
		{pattern: "a*a", fits: "aa", fitsNot: "a"},
		{pattern: "a*b*c", fits: "a.cbbc", fitsNot: "acb"},
		{pattern: "é**", fits: "é", fitsNot: "e"},
	} {
		if !fitsPattern(c.fits, c.pattern) || fitsPattern(c.fitsNot, c.pattern) {
			t.Errorf("%+v", c)
		}
	}
}

func TestPutMakesTheWayThatAtFollows(t *testing.T) {
	for text, want := range map[string]string{
		"job.steps[1].state": `{"a.b":0,"job":{"steps":[null,{"state":7}]}}`,
		"a.b":                `{"a.b":7}`,
	} {
		path, _ := ParsePath(text)
		root := Raw(`{"a.b":0}`).Put(path, Raw("7"))
		if root.String() != want || root.At(path).String() != "7" {
			t.Errorf("%s: got %s, want %s", text, root, want)
		}
	}
}
