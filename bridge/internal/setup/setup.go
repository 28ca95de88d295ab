// Package setup registers a server in the configuration files of MCP clients.
//
//	change, err := setup.Add(setup.Target{Client: "codex", User: true}, entry)
//	if err == nil {
//		err = change.Apply()
//	}
//
// Files are edited in place, key by key, so that everything else in them stays as it was.
package setup

import (
	"maps"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Target chooses a configuration file.
type Target struct {
	Client string // one of Clients
	User   bool   // the user's file, else the project's
	Dir    string // the project's folder; "" is the working directory
}

// Entry describes a server: either a command that the client starts, or a URL.
type Entry struct {
	Name     string
	Command  string
	Args     []string
	Secrets  []string      // names of the variables that the client passes on to Command
	URL      string        // a remote instance, in place of Command
	TokenVar string        // name of the variable that holds URL's bearer token; "" for none
	Timeout  time.Duration // the least that the client must allow a call

	// UnwantedTokenVar names a variable whose token is no longer to be sent to URL.
	UnwantedTokenVar string
	// Replaces, if set, is the entry from which this one was derived. If the file holds
	// another by now, Add or Apply fails with ErrEntryChanged.
	Replaces *Registered
}

// Listed is a registered server, without the parts where people put secrets:
// arguments, and a URL's user, query and any unusual path.
type Listed struct {
	Name    string
	Command string
	URL     string
}

// Add plans to register e, or to update the entry of that name. Keys that the user added to it stay.
func Add(t Target, e Entry) (Change, error) {
	c, doc, err := openServers(t)
	if err != nil {
		return Change{}, err
	}
	if err := c.check(e); err != nil {
		return Change{}, err
	}
	register := func(d *document) { c.register(d, e) }
	edit := func(d *document) {
		current := get[any](d, keyPath{c.servers, e.Name})
		if d.err == nil && e.Replaces != nil && !same(current, e.Replaces.written) {
			d.err = ErrEntryChanged
		}
		register(d)
	}
	return doc.plan(edit, doc.preview(register))
}

// Remove plans to delete the named entry. If there is none, the change is empty.
func Remove(t Target, name string) (Change, error) {
	c, doc, err := openServers(t)
	if err != nil {
		return Change{}, err
	}
	edit := func(d *document) { d.remove(keyPath{c.servers, name}) }
	return doc.planRemoval(edit, "the server "+name)
}

// List returns the target's file and the servers in it, sorted by name. A missing file has none.
func List(t Target) (path string, entries []Listed, err error) {
	c, doc, err := openServers(t)
	if err != nil {
		return "", nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(get[object](doc, keyPath{c.servers}))) {
		at := keyPath{c.servers, name}
		entries = append(entries, Listed{
			Name:    name,
			Command: publicCommand(get[string](doc, at.to("command"))),
			URL:     publicURL(c.registeredURL(doc, at)),
		})
	}
	if doc.err != nil {
		return doc.path, nil, doc.err
	}
	return doc.path, entries, nil
}

func openServers(t Target) (client, *document, error) {
	c, err := clientNamed(t.Client)
	if err != nil {
		return c, nil, err
	}
	doc, err := open(t, c.file, c.format)
	return c, doc, err
}

// publicCommand keeps only the program of a whole command line, which some clients allow as the command.
func publicCommand(command string) string {
	command = strings.TrimSpace(command)
	if i := strings.IndexFunc(command, func(r rune) bool { return r == ' ' || r == '=' || !unicode.IsPrint(r) }); i >= 0 {
		if _, err := exec.LookPath(command); err != nil {
			return command[:i] + " …"
		}
	}
	return command
}

// publicURL hides all paths but the usual ones, since hosted servers put tokens there.
func publicURL(address string) string {
	if address == "" {
		return ""
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return "…"
	}
	if !slices.Contains([]string{"", "/mcp", "/sse"}, strings.TrimSuffix(u.Path, "/")) {
		u.Path = "/…"
	}
	return origin(address) + u.Path
}

func origin(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return u.Scheme + "://" + strings.ToLower(u.Host)
}
