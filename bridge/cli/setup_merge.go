package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge/internal/setup"
)

// A merge is what setup makes a command's entry from: the command line, below it
// the entry that is there, and below that the variables of setup's own process.
type merge struct {
	app App
	// old is what the entry says on its own.
	old config
	// given holds the settings of the command line, and of an env file that it names.
	given []setting
	// The entry's settings are each in one of these.
	kept, dropped, replaced []setting
	// variables holds the entry's own, for its secrets.
	variables map[string]string
	// registeredAt is passed on to the merged config.
	registeredAt map[string]*API
	pinned       bool
	notes        []string
}

func (c config) mergeWith(entry setup.Registered) (*merge, error) {
	m := &merge{app: c.app, pinned: c.pinned}
	for _, s := range c.settings {
		_, inFile := c.env.fromFile[s.source]
		if s.source == fromFlag || inFile && c.sourceOf("env-file") == fromFlag {
			m.given = append(m.given, s)
		}
	}
	if entry.URL != "" {
		m.notes = append(m.notes, "note: the entry was a URL, and is now a command")
	}
	old, err := m.readEntry(entry)
	if err != nil {
		return nil, err
	}
	m.old = old
	m.variables = maps.Clone(old.env.fromEntry)
	maps.DeleteFunc(m.variables, func(name, value string) bool {
		// Settings come through kept, where it is decided whether they still apply.
		return entry.IsUnresolved(value) || value != "" && old.isSettingVariable(name)
	})
	m.pinned = m.pinned || old.pinned && m.isSameAPI(c, entry)
	for _, s := range old.statedSettings(entry) {
		switch {
		case m.replaces(s, c):
			m.replaced = append(m.replaced, s)
		case !m.stillApplies(s, c, entry):
			m.dropped = append(m.dropped, s)
		case slices.ContainsFunc(s.values, entry.IsUnresolved):
			return nil, fmt.Errorf("its %s holds a reference that has no value here: pass --%s", old.origin(s.name), s.name)
		default:
			m.kept = append(m.kept, s)
		}
	}
	return m, nil
}

// statedSettings returns what an entry says, as flags that mean the same from any folder.
func (c config) statedSettings(entry setup.Registered) []setting {
	var stated []setting
	for _, s := range c.settings {
		// An address alone chooses a built-in API too.
		isImplied := s.name == "api" && c.api.builtIn != nil && c.api.baseURL != ""
		if s.source == "" && !isImplied {
			continue
		}
		s.values = slices.Clone(s.values)
		for i, value := range s.values {
			s.values[i] = s.withPath(value, entry.Path)
		}
		s.source = fromFlag
		// The address of an entry that is not pinned may have been set for another API.
		if s.name == "base-url" && !c.pinned {
			s.source = "the entry's " + c.origin(s.name)
		}
		stated = append(stated, s)
	}
	return stated
}

// origin names the flag or the variable that set a setting.
func (c config) origin(name string) string {
	if c.sourceOf(name) == fromFlag {
		return "--" + name
	}
	return c.sourceOf(name)
}

func (c config) isSettingVariable(name string) bool {
	isOwn := slices.ContainsFunc(c.settings, func(s setting) bool { return variableOf(s.name) == name })
	return isOwn || slices.ContainsFunc(c.app.APIs, func(api API) bool { return slices.Contains(api.BaseURLVars, name) })
}

// choosesAPI reports whether the command line names an API.
func (m *merge) choosesAPI() bool {
	return slices.ContainsFunc(m.given, func(s setting) bool { return s.choosesAPI() })
}

func (s setting) choosesAPI() bool { return s.name == "api" || s.name == "spec" || s.name == "mount" }

// replaces reports whether the command line says anew what one of the entry's settings says.
func (m *merge) replaces(s setting, now config) bool {
	if s.name == "key-command" && has(m.given, "key-env") || s.name == "key-env" && has(m.given, "key-command") {
		return true
	}
	if !s.choosesAPI() {
		return has(m.given, s.name)
	}
	choosesByPort := has(m.given, "base-url") && m.app.builtInOnPortOf(now.api.baseURL) != nil
	return m.choosesAPI() || choosesByPort && m.old.api.builtIn != nil
}

// isSameAPI reports whether the command line leaves the entry its API.
func (m *merge) isSameAPI(now config, entry setup.Registered) bool {
	if !m.choosesAPI() {
		return true
	}
	if now.isSet("mount") || m.old.isSet("mount") {
		return now.isSet("mount") == m.old.isSet("mount")
	}
	if now.api.builtIn != nil && m.old.api.builtIn != nil {
		return now.api.builtIn == m.old.api.builtIn || !m.old.isSet("api")
	}
	if now.api.builtIn != nil || m.old.api.builtIn != nil || len(now.api.specs) == 0 || len(m.old.api.specs) == 0 {
		return false
	}
	// The first document says which API it is, whatever is joined to it.
	path, _ := filepath.Abs(now.api.specs[0])
	return path == entry.Path(m.old.api.specs[0])
}

// stillApplies keeps one API's address, credentials and patterns from passing to another.
func (m *merge) stillApplies(s setting, now config, entry setup.Registered) bool {
	owner := m.app.builtInOnPortOf(m.old.api.baseURL)
	if s.name == "base-url" && has(m.given, "api") && owner != nil && !m.old.pinned {
		return owner == now.api.builtIn
	}
	// A pattern in one of the entry's variables stays in force whatever setup writes.
	isPattern := (s.name == "include" || s.name == "exclude") && m.old.sourceOf(s.name) == fromFlag
	belongsToAPI := isPattern || slices.Contains(pinnedSettings, s.name)
	return !belongsToAPI || m.isSameAPI(now, entry)
}

// config parses the merged settings.
func (m *merge) config() (config, error) {
	p, flags := m.app.newParser()
	p.config.pinned = m.pinned
	p.config.registeredAt = m.registeredAt
	p.config.env = environment{fromEntry: m.variables}
	for _, s := range slices.Concat(m.kept, m.given) {
		if err := setValues(flags.Lookup(s.name), s.values); err != nil {
			return config{}, err
		}
		p.sources[s.name] = s.source
	}
	if err := p.readEnvironment(); err != nil {
		return config{}, err
	}
	err := p.settle(settingsAmong(flags))
	return p.config, err
}

func setValues(flag *pflag.Flag, values []string) error {
	list, isList := flag.Value.(pflag.SliceValue)
	if isList {
		return list.Replace(values)
	}
	return flag.Value.Set(values[0])
}

func has(settings []setting, name string) bool {
	return slices.ContainsFunc(settings, func(s setting) bool { return s.name == name })
}

func without(settings []setting, name string) []setting {
	return slices.DeleteFunc(settings, func(s setting) bool { return s.name == name })
}
