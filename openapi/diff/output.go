package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// compareResponses lists what an answer held and no longer does. A schema that
// says nothing about a value takes nothing away from it.
func compareResponses(old, now *catalog.Tool) []Change {
	was, is := old.Shapes().Output, now.Shapes().Output
	if was == nil || is == nil || bytes.Equal(was, is) {
		return nil
	}
	return report(old.Name, "response field", outputs{memo{}}.compare(parse(was), parse(is)))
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

type outputs struct{ memo }

func (out outputs) compare(was, is *schema) []fault {
	return out.once(was, is, func() []fault {
		if retyped(was, is) {
			return newFault(ResponseRetyped, "was %s and is now %s", list(was.kinds()), list(is.kinds()))
		}
		var faults []fault
		for _, form := range was.forms() {
			for _, name := range form.names {
				places, open := members(is, "object", func(s *schema) (*schema, bool) {
					return s.properties[name], s.properties[name] == nil && s.names == nil
				})
				if places == nil && !open {
					faults = append(faults, under(name, newFault(ResponseRemoved, "is removed"))...)
				}
				faults = append(faults, out.below(name, form.properties[name], places)...)
			}
			items, _ := members(is, "array", func(s *schema) (*schema, bool) { return s.items, false })
			values, _ := members(is, "object", func(s *schema) (*schema, bool) { return s.additional, false })
			faults = slices.Concat(faults, out.below("[]", form.items, items), out.below("*", form.additional, values))
		}
		return faults
	})
}

func (out outputs) below(step string, was *schema, candidates []*schema) []fault {
	if was == nil {
		return nil
	}
	return under(step, closest(candidates, func(is *schema) []fault { return out.compare(was, is) }))
}

// members picks a member from each form of one type, and reports whether any
// of them leaves it open.
func members(s *schema, kind string, pick func(*schema) (member *schema, open bool)) (found []*schema, open bool) {
	for _, form := range s.forms() {
		if member, silent := pick(form); form.allows(kind) {
			if open = open || silent; member != nil {
				found = append(found, member)
			}
		}
	}
	return found, open
}

// retyped reports two schemas with no type in common, null aside.
func retyped(was, is *schema) bool {
	shared := func(a, b *schema) bool {
		return slices.ContainsFunc(a.forms(), func(form *schema) bool {
			return slices.ContainsFunc(b.kinds(), func(kind string) bool { return kind != "null" && form.allows(kind) }) || form.types == nil
		})
	}
	return !slices.Equal(was.kinds(), is.kinds()) && !shared(was, is) && !shared(is, was)
}
