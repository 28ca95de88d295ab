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
		now := out.membersOf(is)
		var faults []fault
		for _, form := range out.forms(was) {
			for _, name := range form.Names {
				if now.properties[name] == nil && !now.hasUnlistedKeys {
					faults = append(faults, under(name, newFault(ResponseRemoved, "is removed"))...)
				}
				faults = append(faults, under(name, out.member(form.Properties[name], now.properties[name]))...)
			}
			faults = append(faults, under("[]", out.member(form.Items, now.items))...)
			faults = append(faults, under("*", out.member(form.Others(), now.others))...)
		}
		return faults
	})
}

// members holds what the forms of a schema have in each place.
type members struct {
	properties    map[string]*lineup
	items, others *lineup
	// hasUnlistedKeys says that a form is an object which does not list its keys.
	hasUnlistedKeys bool
}

func (out outputs) membersOf(s *jsonschema.Schema) members {
	found := members{properties: map[string]*lineup{}}
	properties := map[string][]*jsonschema.Schema{}
	var items, others []*jsonschema.Schema
	for _, object := range out.formsOf(s, "object") {
		found.hasUnlistedKeys = found.hasUnlistedKeys || object.Names == nil
		for _, name := range object.Names {
			properties[name] = append(properties[name], object.Properties[name])
		}
		if object.Others() != nil {
			others = append(others, object.Others())
		}
	}
	for _, array := range out.formsOf(s, "array") {
		if array.Items != nil {
			items = append(items, array.Items)
		}
	}
	for name, candidates := range properties {
		found.properties[name] = newLineup(candidates)
	}
	found.items, found.others = newLineup(items), newLineup(others)
	return found
}

// member compares a member of an old form with the closest that a new form has in its place.
func (out outputs) member(was *jsonschema.Schema, candidates *lineup) []fault {
	if was == nil || candidates == nil {
		return nil
	}
	return candidates.closest(was, nameTraits(was), func(is *jsonschema.Schema) []fault { return out.compare(was, is) })
}

// allowsAny reports whether a schema allows any type at all, or one of these other than null.
func (out outputs) allowsAny(s *jsonschema.Schema, kinds []string) bool {
	return slices.ContainsFunc(out.forms(s), func(form *jsonschema.Schema) bool {
		allowed := func(kind string) bool { return kind != "null" && form.Allows(kind) }
		return form.Types == nil || slices.ContainsFunc(kinds, allowed)
	})
}
