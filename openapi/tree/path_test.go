package tree

import (
	"strings"
	"testing"
)

func TestAPathFindsItsValue(t *testing.T) {
	record := Raw(`{"items":[{"id":1.10,"tag":"a"},{"id":2}],"@odata.nextLink":"n","a,b":3,"by":{"2024":{"n":4},"v1.2":{"n":5}},".env":6,"none":[],"page[size]":7}`)
	for text, want := range map[string]string{
		"items.0.id": "1.10", "items[0].id": "1.10", "items[1]": `{"id":2}`, "items.2": "",
		"items.id": "[1.10,2]", "items[*].id": "[1.10,2]", "items[].id": "[1.10,2]", "items.#.id": "[1.10,2]",
		"items.tag": "", "none.id": "[]",
		"@odata.nextLink": `"n"`, `["@odata.nextLink"]`: `"n"`, `@odata\.nextLink`: `"n"`, `["a,b"]`: "3",
		"by.2024.n": "4", "by[2024].n": "4", "by.v1.2.n": "5", "by.*.n": "[4,5]",
		".env": "6", "page[size]": "7", "items.0.id.deeper": "",
	} {
		path, err := ParsePath(text)
		if got := record.At(path).String(); err != nil || got != want {
			t.Errorf("%s: got %s, %v, want %s", text, got, err, want)
		}
		if got := record.At(ParsePaths(path.String())[0]).String(); got != want {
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
