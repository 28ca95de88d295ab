package request

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// unsendable says why a value would change the meaning of the request.
func unsendable(v Value) string {
	switch {
	case (v.Style != "" || v.In == catalog.QueryString) && tooLarge(v.JSON, len(v.Wire)):
		return errFormTooLarge.Error()
	case v.In != catalog.Path && v.In != catalog.Header && v.Style != "cookie":
		return ""
	case v.In == catalog.Header && (v.Wire == "" || escapeToken(v.Wire) != v.Wire):
		return fmt.Sprintf("the document's name for this header, %q, is not one that HTTP allows", v.Wire)
	}
	texts := []string{asMedia(v)}
	if v.MediaType == "" && v.JSON.Type == gjson.JSON {
		texts = flatten(v.JSON)
	}
	if all := strings.Join(texts, ""); v.In == catalog.Path && (all == "" || v.Slashes && strings.Trim(all, "/") == "") {
		return "a path value cannot be empty"
	}
	for _, text := range texts {
		switch {
		case strings.ContainsFunc(text, unicode.IsControl):
			return "a " + string(v.In) + " value cannot hold a control character"
		case v.In == catalog.Path && hasDotSegment(text):
			return `a path value cannot hold a "." or ".." segment`
		case v.Style == "cookie" && strings.Contains(text, ";"):
			return `a cookie value cannot hold ";"`
		}
	}
	return ""
}

func hasDotSegment(text string) bool {
	for segment := range strings.SplitSeq(strings.ReplaceAll(text, `\`, "/"), "/") {
		if segment == "." || segment == ".." {
			return true
		}
	}
	return false
}

// Pairs repeat their names, so a small value could become a huge request.
const (
	maxFormDepth = 32
	maxFormNames = 32 << 20
)

var errFormTooLarge = fmt.Errorf("as names and values, this is limited to %d levels and %d MiB of names", maxFormDepth, maxFormNames>>20)

// tooLarge reports a value past those limits, under a name of this length.
func tooLarge(v gjson.Result, name int) bool { return nameBytes(v, name, 0) > maxFormNames }

func nameBytes(v gjson.Result, name, depth int) int {
	if v.Type != gjson.JSON {
		return name
	} else if depth > maxFormDepth {
		return maxFormNames + 1
	}
	total := name
	for key, member := range v.ForEach {
		if total += nameBytes(member, name+len(key.Str)+len("[]"), depth+1); total > maxFormNames {
			break
		}
	}
	return total
}
