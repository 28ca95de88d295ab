package setup

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// ErrEntryChanged says that an entry is no longer the one that was read. Read it and plan again.
var ErrEntryChanged = errors.New("the entry was changed by another program meanwhile")

// Registered is an entry as its client would start it, with references filled in where they can be.
// It may hold secrets.
type Registered struct {
	Exists  bool
	Command string
	Args    []string
	Env     map[string]string
	EnvFile string // a file from which the client reads further variables
	Dir     string // where the command starts
	URL     string

	expands bool // whether the client fills in references
	written any
}

// Read returns the named entry, if the target's file has one.
func Read(t Target, name string) (Registered, error) {
	c, doc, err := openServers(t)
	if err != nil {
		return Registered{}, err
	}
	project, err := filepath.Abs(t.Dir)
	if err != nil {
		return Registered{}, err
	}
	at := keyPath{c.servers, name}
	text := func(at keyPath) string { return c.expand(scalar(doc, at), t) }
	r := Registered{
		Exists:  get[object](doc, at) != nil,
		Command: text(at.to("command")),
		Env:     map[string]string{},
		EnvFile: text(at.to("envFile")),
		Dir:     project,
		URL:     c.registeredURL(doc, at),
		expands: c.expands != "",
		written: get[any](doc, at),
	}
	r.Dir = r.Path(text(at.to("cwd")))
	for i := range get[array](doc, at.to("args")) {
		r.Args = append(r.Args, text(at.to("args", i)))
	}
	for variable := range get[object](doc, at.to("env")) {
		r.Env[variable] = text(at.to("env", variable))
	}
	return r, doc.err
}

// Path returns the file that the entry's command finds under this name.
func (r Registered) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.Dir, name)
}

// IsUnresolved reports whether one of the entry's texts holds a reference that only the client can fill in.
func (r Registered) IsUnresolved(text string) bool {
	return r.expands && strings.Contains(text, "${")
}

// scalar returns a value as a process gets it. VS Code takes numbers, and null to unset a variable.
func scalar(d *document, at keyPath) string {
	switch value := get[any](d, at).(type) {
	case null:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case int64, bool:
		return fmt.Sprint(value)
	}
	return get[string](d, at)
}
