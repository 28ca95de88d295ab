package request

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// This file holds what _unchecked lets through, and what it never does.

func (in *inspection) readUnchecked(value gjson.Result) {
	switch text(value) {
	case "true":
		in.unchecked = in.Waivable
		if !in.Waivable {
			in.refuse(UncheckedArgument, "is off for this tool")
		}
	case "false", "":
	default:
		in.refuse(UncheckedArgument, "must be true or false")
	}
}

// isWaivable is false for the bridge's own arguments, for a method override, and
// for an argument with a guard: a maximum would not stop the string "1000".
func isWaivable(a *catalog.Arg) bool {
	return a.In != "" && a.Guard == nil && !isMethodOverride(a.Wire)
}

func (in *inspection) mayHaveBody() bool {
	return in.Body != nil || in.Method == http.MethodPost || in.Method == http.MethodPut || in.Method == http.MethodPatch
}

// place finds an undeclared argument its place in the request.
func (in *inspection) place(v Value) {
	mayBeWhole := v.Name == "body" && in.mayHaveBody() && !in.isBodyGuarded && in.wholeBody() == nil
	switch {
	case mayBeWhole && in.isUnlistedForm():
		v.In, v.Wire = catalog.WholeBody, ""
		v.Waived = in.unchecked
	case in.Body != nil && in.Body.Open && !in.renamed[v.Name]:
		v.In = catalog.BodyField
		v.Waived = in.unchecked
	default:
		in.placeUnknown(&v, mayBeWhole)
	}
	if v.In != "" {
		in.values = append(in.values, v)
	}
}

// placeUnknown gives an argument a place only if the call waives the checks.
func (in *inspection) placeUnknown(v *Value, mayBeWhole bool) {
	v.Waived = true
	switch {
	case mayBeWhole && v.JSON.Type == gjson.JSON:
		v.In, v.Wire = catalog.WholeBody, ""
	case in.mayHaveBody():
		v.In = catalog.BodyField
	case v.JSON.IsObject():
		v.In, v.Style = catalog.Query, "deepObject"
	default:
		v.In, v.Style, v.Explode = catalog.Query, "form", true
	}
	// A field added to a guarded body would join it after the guard had looked.
	passesGuard := v.In == catalog.BodyField && in.isBodyGuarded && in.wholeBody() != nil
	if in.unchecked && !passesGuard {
		return
	}
	in.isFinal = in.isFinal || passesGuard || in.forbiddenName(*v) != ""
	if len(in.problems) < maxProblems {
		in.recordUnknown(*v)
	}
	v.In = ""
}

func (in *inspection) recordUnknown(v Value) {
	name := fmt.Sprintf("%.80s", v.Name)
	advice := in.adviseOnPlace(v)
	if advice != "" {
		in.refuse(name, "unknown argument; "+advice)
		return
	}
	in.record(name, "unknown argument"+validate.Suggest(v.Name, in.names()))
}

// forbiddenName says why a value that the document does not vouch for cannot be sent.
func (in *inspection) forbiddenName(v Value) string {
	for _, name := range in.undeclaredNames(v) {
		isSame := func(other string) bool { return sameName(name, other) }
		isTaken := func(a catalog.Arg) bool {
			return a.Name != v.Name && (a.In == v.In && a.Wire == name || (a.Guard != nil || a.Default != nil) && isSame(a.Wire))
		}
		i := slices.IndexFunc(in.Args, isTaken)
		switch {
		case isMethodOverride(name) || v.In.IsParameter() && (isSame("method") || isSame("http_method")) && holdsMethod(v.JSON):
			return fmt.Sprintf("%.80q could change the request's method, and is never sent", name)
		case slices.ContainsFunc(in.Reserved, isSame):
			return fmt.Sprintf("%.80q is for the bridge to set", name)
		case i >= 0:
			return fmt.Sprintf("%.80q is set through the argument %s", name, in.Args[i].Name)
		}
	}
	return ""
}

// undeclaredNames lists the names that a value would add to the query, the cookies or the body.
func (in *inspection) undeclaredNames(v Value) []string {
	var names []string
	_, isDeclared := in.index[v.Name]
	if !isDeclared && v.In != catalog.WholeBody {
		names = append(names, v.Wire)
	}
	encoding := v.Encoding
	if v.In == catalog.BodyField && in.Body != nil {
		encoding = cmp.Or(in.asked, in.Body).EncodingOf(v.Wire)
	}
	isWhole := v.In == catalog.WholeBody || v.In == catalog.QueryString
	isSpread := encoding.Explode && encoding.Style != "deepObject" && v.In != catalog.Path && v.In != catalog.Header
	if v.JSON.IsObject() && (isWhole || isSpread) {
		described := (*jsonschema.Schema)(in.schema.Property(v.Name)).Resolve()
		for key := range v.JSON.ForEach {
			if described == nil || described.Properties[key.Str] == nil || isMethodOverride(key.Str) {
				names = append(names, key.Str)
			}
		}
	}
	if v.JSON.Type == gjson.String && isWhole {
		// The text may be a form that is written out. Its valid pairs count despite an error.
		pairs, _ := url.ParseQuery(strings.ReplaceAll(strings.TrimPrefix(v.JSON.Str, "?"), ";", "&"))
		names = slices.AppendSeq(names, maps.Keys(pairs))
	}
	return names
}

// sameName compares as loosely as servers do: without case, punctuation or an index.
func sameName(a, b string) bool { return bareName(a) == bareName(b) && (a == b || bareName(a) != "") }

func bareName(name string) string {
	name, _, _ = strings.Cut(strings.TrimLeft(name, "["), "[")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// isMethodOverride knows _method, X-HTTP-Method-Override and their kin. A plain
// "method" or "httpMethod" is an ordinary field.
func isMethodOverride(name string) bool {
	switch bareName(name) {
	case "method", "httpmethod":
		return !unicode.IsLetter(rune(name[0]))
	case "xhttpmethod", "xhttpmethodoverride", "xmethodoverride", "httpmethodoverride", "methodoverride":
		return true
	}
	return false
}

// holdsMethod tells ?method=delete, which some APIs obey, from a filter such as ?method=card.
func holdsMethod(v gjson.Result) bool {
	lower := strings.ToLower(v.Raw + text(v))
	return slices.ContainsFunc([]string{"post", "put", "patch", "delete", `\u`, "%"}, func(word string) bool { return strings.Contains(lower, word) })
}
