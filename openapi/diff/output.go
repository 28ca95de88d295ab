package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// compareResponses lists what an answer held and no longer does. A schema that
// says nothing about a value takes nothing away from it.
func compareResponses(old, now *catalog.Tool) []Change {
	was, is := old.Shapes().Output, now.Shapes().Output
	if was == nil || is == nil || bytes.Equal(was, is) {
		return nil
	}
	faults := outputs{comparison: newComparison()}.compare(jsonschema.Parse(was), jsonschema.Parse(is))
	return report(old.Name, "response field", faults)
}

// compareMedia finds an answer that has changed its form altogether, as from a
// stream to JSON. Frameworks write JSON with an empty schema for any answer.
func compareMedia(old, now *catalog.Tool) []Change {
	was, is := media(old), media(now)
	if was == nil || slices.Contains(is, was[0]) || string(old.Shapes().Output) == "{}" || string(now.Shapes().Output) == "{}" {
		return nil
	}
	return []Change{breaking(ResponseRetyped, old.Name, fmt.Sprintf("the response was %s and is now %s", was[0], cmp.Or(list(is), "empty or not described")))}
}

// media lists the forms of a successful answer, the preferred one first.
func media(t *catalog.Tool) (forms []string) {
	if t.Shapes().Output != nil {
		forms = []string{"JSON"}
	}
	for offer := range strings.SplitSeq(t.Detail().Accept, ",") {
		form, _, _ := strings.Cut(strings.TrimSpace(offer), ";")
		if catalog.FormatOf(form) == catalog.JSON {
			form = "JSON"
		}
		if offer != "" && !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return forms
}

type outputs struct{ *comparison }

func (out outputs) compare(was, is *jsonschema.Schema) []fault {
	return out.once(was, is, func() []fault {
		wasKinds, isKinds := out.kinds(was), out.kinds(is)
		if !slices.Equal(wasKinds, isKinds) && !out.allowsAny(was, isKinds) && !out.allowsAny(is, wasKinds) {
			return newFault(ResponseRetyped, "was %s and is now %s", list(wasKinds), list(isKinds))
		}
		objects, arrays := out.formsOf(is, "object"), out.formsOf(is, "array")
		var faults []fault
		for _, form := range out.forms(was) {
			for _, name := range form.Names {
				if isRemoved(name, objects) {
					faults = append(faults, under(name, newFault(ResponseRemoved, "is removed"))...)
				}
				property := func(s *jsonschema.Schema) *jsonschema.Schema { return s.Properties[name] }
				faults = append(faults, under(name, out.member(form, objects, property))...)
			}
			items := func(s *jsonschema.Schema) *jsonschema.Schema { return s.Items }
			faults = append(faults, under("[]", out.member(form, arrays, items))...)
			faults = append(faults, under("*", out.member(form, objects, (*jsonschema.Schema).Others))...)
		}
		return faults
	})
}

// isRemoved reports whether every form lists its keys, and none lists this one.
func isRemoved(name string, forms []*jsonschema.Schema) bool {
	return !slices.ContainsFunc(forms, func(form *jsonschema.Schema) bool {
		return form.Names == nil || form.Properties[name] != nil
	})
}

// member compares a member of an old form with the closest that a new form has in its place.
func (out outputs) member(was *jsonschema.Schema, forms []*jsonschema.Schema, pick func(*jsonschema.Schema) *jsonschema.Schema) []fault {
	if pick(was) == nil {
		return nil
	}
	var candidates []*jsonschema.Schema
	for _, form := range forms {
		if pick(form) != nil {
			candidates = append(candidates, pick(form))
		}
	}
	return closest(candidates, func(is *jsonschema.Schema) []fault { return out.compare(pick(was), is) })
}

// allowsAny reports whether a schema allows any type at all, or one of these other than null.
func (out outputs) allowsAny(s *jsonschema.Schema, kinds []string) bool {
	return slices.ContainsFunc(out.forms(s), func(form *jsonschema.Schema) bool {
		allowed := func(kind string) bool { return kind != "null" && form.Allows(kind) }
		return form.Types == nil || slices.ContainsFunc(kinds, allowed)
	})
}
