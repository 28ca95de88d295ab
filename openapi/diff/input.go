package diff

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// inputChanges lists the ways in which an object that one schema lets a caller
// send can fail the other.
func inputChanges(tool string, sent, taken *jsonschema.Schema) []Change {
	return report(tool, "argument", inputs{comparison: newComparison()}.object(sent, taken))
}

type inputs struct{ *comparison }

var anything = &jsonschema.Schema{}

func (in inputs) compare(sent, taken *jsonschema.Schema) []fault {
	if taken == nil || sent.Resolve().Partial {
		return nil
	}
	return in.once(sent, taken, func() []fault {
		return slices.Concat(in.lostValues(sent, taken), in.narrowedTypes(sent, taken))
	})
}

// lostValues reports the values of an enum that were valid and no longer are.
func (in inputs) lostValues(sent, taken *jsonschema.Schema) []fault {
	var lost []string
	values := sync.OnceValue(func() valueSet { return newValueSet(in.forms(taken)) })
	for _, form := range in.forms(sent) {
		for _, value := range form.Enum {
			if !values().takes(value) && takes(narrowedTo(value, form), value) {
				lost = append(lost, value.String())
			}
		}
	}
	if lost == nil {
		return nil
	}
	return newFault(Narrowed, "no longer takes %s", list(lost))
}

// narrowedTypes compares the forms that have no enum, one type at a time.
func (in inputs) narrowedTypes(sent, taken *jsonschema.Schema) []fault {
	var faults []fault
	var lost []string
	lineups := map[string]*lineup{}
	for _, form := range in.forms(sent) {
		if form.Enum != nil || form.Partial {
			continue
		}
		kinds := form.Types
		if kinds == nil {
			kinds = []string{"string", "number", "boolean", "array", "object"}
		}
		for _, kind := range kinds {
			if lineups[kind] == nil {
				lineups[kind] = newLineup(in.formsOf(taken, kind))
			}
			if len(lineups[kind].all) == 0 {
				lost = append(lost, kind)
			}
			var traits []trait
			if kind == "object" {
				traits = slices.Concat(nameTraits(form), tagTraits(form))
			}
			compare := func(candidate *jsonschema.Schema) []fault { return in.form(form, candidate, kind) }
			faults = append(faults, lineups[kind].closest(form, traits, compare)...)
		}
	}
	if lost == nil {
		return faults
	}
	slices.Sort(lost)
	return append(newFault(Narrowed, "no longer takes %s, only %s", list(slices.Compact(lost)), list(in.kinds(taken))), faults...)
}

// form compares the values of one type in two schemas that are not unions.
func (in inputs) form(sent, taken *jsonschema.Schema, kind string) []fault {
	if taken.Enum != nil {
		return nowListed(taken, kind)
	}
	faults := tightened(sent, taken, kind)
	switch kind {
	case "object":
		faults = append(faults, in.object(sent, taken)...)
	case "array":
		for i := range max(len(sent.Prefix), len(taken.Prefix)) + 1 {
			faults = append(faults, under("[]", in.compare(cmp.Or(sent.Item(i), anything), taken.Item(i)))...)
		}
	}
	return faults
}

// nowListed reports an enum that has replaced a type, unless it lists all of the type's values.
func nowListed(taken *jsonschema.Schema, kind string) []fault {
	if kind == "null" && taken.Lists("null") {
		return nil
	}
	if kind == "boolean" && taken.Lists("true") && taken.Lists("false") {
		return nil
	}
	var values []string
	for _, value := range taken.Enum {
		values = append(values, value.String())
	}
	return newFault(Narrowed, "now takes only %s", list(values))
}

func (in inputs) object(sent, taken *jsonschema.Schema) []fault {
	var faults []fault
	for _, name := range slices.Sorted(slices.Values(taken.Required)) {
		if !slices.Contains(sent.Required, name) {
			faults = append(faults, under(name, newFault(Required, "is now required"))...)
		}
	}
	for _, name := range sent.Names {
		value := cmp.Or(taken.Properties[name], taken.Others())
		if value != nil {
			faults = append(faults, under(name, in.compare(sent.Properties[name], value))...)
		} else if taken.Names != nil || taken.Closed() {
			faults = append(faults, under(name, newFault(ArgumentRemoved, "is removed"))...)
		}
	}
	if sent.Others() == nil {
		return faults
	}
	if taken.Closed() {
		return append(faults, under("*", newFault(Narrowed, "(any undeclared key) is no longer taken"))...)
	}
	return append(faults, under("*", in.compare(sent.Others(), taken.Others()))...)
}

func list(words []string) string {
	const most = 12
	if len(words) > most {
		return strings.Join(words[:most], ", ") + " and others"
	}
	return strings.Join(words, ", ")
}
