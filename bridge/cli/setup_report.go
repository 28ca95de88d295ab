package cli

import (
	"slices"
	"strings"
)

// report says what the command line does not show. It names settings without
// their values, which may hold secrets.
func (m *merge) report(merged config) []string {
	notes := m.notes
	if len(m.kept) > 0 {
		notes = append(notes, "note: kept from the entry: "+flagNames(m.kept))
	}
	if len(m.dropped) > 0 {
		notes = append(notes, "note: dropped from the entry, as meant for another API: "+flagNames(m.dropped))
	}
	notes = append(notes, m.reportReplaced(merged)...)
	source := merged.sourceOf("base-url")
	isInherited := merged.api.baseURL != "" && !has(m.given, "base-url") && !has(m.kept, "base-url")
	if isInherited && merged.api.builtIn == nil {
		notes = append(notes, "note: the entry's address is that of "+source+"; pass --base-url for another")
	}
	var overruled []string
	for _, s := range m.kept {
		variable := variableOf(s.name)
		value := merged.env.get(variable)
		if value != "" && value != strings.Join(s.values, ",") {
			overruled = append(overruled, variable)
		}
	}
	ignored := slices.Concat(overruled, merged.ignored)
	if len(ignored) > 0 {
		notes = append(notes, "note: ignored "+strings.Join(ignored, ", ")+"; pass a flag to change the entry")
	}
	stale := m.old.ignored
	address := m.old.env.get(variableOf("base-url"))
	if address != "" && address != merged.api.baseURL && !slices.Contains(stale, variableOf("base-url")) {
		stale = append(stale, variableOf("base-url"))
	}
	if len(stale) > 0 {
		notes = append(notes, "note: the entry's own "+strings.Join(stale, ", ")+" has no effect, as the entry is pinned")
	}
	return notes
}

// reportReplaced names the lists that have lost an item, and a variable that keeps a list in force.
func (m *merge) reportReplaced(merged config) []string {
	var shortened []setting
	var notes []string
	for _, old := range m.replaced {
		i := slices.IndexFunc(merged.settings, func(s setting) bool { return s.name == old.name })
		now := merged.settings[i]
		isLost := func(value string) bool {
			return !slices.ContainsFunc(now.values, func(kept string) bool { return now.withPath(kept, absolute) == value })
		}
		if old.isList() && slices.ContainsFunc(old.values, isLost) {
			shortened = append(shortened, old)
		}
		variable := variableOf(old.name)
		isUnset := len(trimmed(now.values)) == 0 && !slices.Contains(pinnedSettings, old.name)
		if isUnset && m.old.env.get(variable) != "" {
			notes = append(notes, "note: the entry's own "+variable+" stays in force until you delete it there")
		}
	}
	if shortened != nil {
		notes = append(notes, "note: replaced in the entry, and not added to: "+flagNames(shortened))
	}
	return notes
}

func flagNames(settings []setting) string {
	var names []string
	for _, s := range settings {
		names = append(names, "--"+s.name)
	}
	return strings.Join(names, ", ")
}
