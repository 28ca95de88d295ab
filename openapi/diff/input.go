package diff

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// inputChanges lists the ways in which an object that one schema lets a caller
// send can fail the other.
func inputChanges(tool string, sent, taken *schema) []Change {
	return report(tool, "argument", inputs{memo{}}.object(sent, taken))
}

type inputs struct{ memo }

var anything = &schema{}

func (in inputs) compare(sent, taken *schema) []fault {
	if taken == nil || sent.vague {
		return nil
	}
	return in.once(sent, taken, func() []fault {
		var faults []fault
		var lostTypes, lostValues []string
		for _, form := range sent.forms() {
			for _, value := range form.enum {
				if !slices.ContainsFunc(taken.forms(), func(s *schema) bool { return s.takes(value) }) {
					lostValues = append(lostValues, value.Raw)
				}
			}
			if len(form.enum) > 0 || form.vague {
				continue
			}
			kinds := form.types
			if kinds == nil {
				kinds = []string{"string", "number", "boolean", "array", "object"}
			}
			for _, kind := range kinds {
				candidates := slices.DeleteFunc(slices.Clone(taken.forms()), func(s *schema) bool { return !s.allows(kind) })
				if len(candidates) == 0 {
					lostTypes = append(lostTypes, kind)
				}
				faults = append(faults, closest(candidates, func(s *schema) []fault { return in.form(form, s, kind) })...)
			}
		}
		if slices.Sort(lostTypes); lostTypes != nil {
			faults = append(newFault(Narrowed, "no longer takes %s, only %s", list(slices.Compact(lostTypes)), list(taken.kinds())), faults...)
		}
		if lostValues != nil {
			faults = append(newFault(Narrowed, "no longer takes %s", list(lostValues)), faults...)
		}
		return faults
	})
}

// form compares the values of one type in two schemas that are not unions.
func (in inputs) form(sent, taken *schema, kind string) []fault {
	if len(taken.enum) > 0 {
		all := map[string][]string{"null": {"null"}, "boolean": {"true", "false"}}[kind]
		if all != nil && !slices.ContainsFunc(all, func(value string) bool { return !taken.takes(gjson.Parse(value)) }) {
			return nil
		}
		var values []string
		for _, value := range taken.enum {
			values = append(values, value.Raw)
		}
		return newFault(Narrowed, "now takes only %s", list(values))
	}
	faults := tightened(sent, taken, kind)
	switch kind {
	case "object":
		faults = append(faults, in.object(sent, taken)...)
	case "array":
		for i := range max(len(sent.prefix), len(taken.prefix)) + 1 {
			faults = append(faults, under("[]", in.compare(sent.item(i), taken.item(i)))...)
		}
	}
	return faults
}

func (s *schema) item(i int) *schema {
	if i < len(s.prefix) {
		return s.prefix[i]
	}
	return cmp.Or(s.items, anything)
}

func (in inputs) object(sent, taken *schema) []fault {
	var faults []fault
	for _, name := range slices.Sorted(maps.Keys(taken.required)) {
		if taken.required[name] && !sent.required[name] {
			faults = append(faults, under(name, newFault(Required, "is now required"))...)
		}
	}
	for _, name := range sent.names {
		if value := cmp.Or(taken.properties[name], taken.additional); value != nil {
			faults = append(faults, under(name, in.compare(sent.properties[name], value))...)
		} else if taken.names != nil || taken.closed {
			faults = append(faults, under(name, newFault(ArgumentRemoved, "is removed"))...)
		}
	}
	if sent.additional != nil && taken.closed {
		faults = append(faults, under("*", newFault(Narrowed, "(any undeclared key) is no longer taken"))...)
	} else if sent.additional != nil {
		faults = append(faults, under("*", in.compare(sent.additional, taken.additional))...)
	}
	return faults
}

// takes reports whether a schema that is not a union allows an enum's value.
func (s *schema) takes(value gjson.Result) bool {
	if len(s.enum) > 0 {
		return slices.ContainsFunc(s.enum, func(v gjson.Result) bool { return equal(v, value) })
	}
	switch {
	case value.Type == gjson.String:
		return s.allows("string") && s.takesText(value.Str)
	case value.Type == gjson.Number:
		return (s.allows("number") || s.allows("integer") && value.Num == math.Trunc(value.Num)) && s.takesNumber(value)
	case value.IsBool():
		return s.allows("boolean")
	}
	return value.Type == gjson.Null && s.allows("null") || value.IsArray() && s.allows("array") || value.IsObject() && s.allows("object")
}

// equal compares JSON values, and by their digits the numbers that a float would round.
func equal(a, b gjson.Result) bool {
	return a.Raw == b.Raw || math.Abs(a.Num) < 1<<53 && reflect.DeepEqual(a.Value(), b.Value())
}

func list(words []string) string {
	const most = 12
	if len(words) > most {
		return strings.Join(words[:most], ", ") + " and others"
	}
	return strings.Join(words, ", ")
}
