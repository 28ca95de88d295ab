package setup

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// The keys, in any client's dialect, that belong to one kind of entry. Codex refuses its whole file over a stray one.
var (
	localKeys      = []string{"command", "args", "env", "env_vars", "envFile", "cwd"}
	urlKeys        = []string{"url", "httpUrl"}
	credentialKeys = []string{"headers", "headersHelper", "http_headers", "env_http_headers", "bearer_token_env_var", "oauth", "oauth_resource", "auth"}
)

// register writes e's keys and removes those that no longer apply.
func (c client) register(d *document, e Entry) {
	at := keyPath{c.servers, e.Name}
	kind, allowed, write := c.localType, c.localTimeout, c.writeLocal
	if e.URL != "" {
		kind, allowed, write = c.remoteType, c.remoteTimeout, c.writeRemote
	}
	if kind == "" {
		d.remove(at.to("type"))
	} else {
		d.set(at.to("type"), kind)
	}
	write(d, at, e)
	if c.timeoutKey != "" {
		raiseTimeout(d, at.to(c.timeoutKey), c.timeoutUnit, allowed, e.Timeout)
	}
}

func (c client) writeLocal(d *document, at keyPath, e Entry) {
	d.set(at.to("command"), e.Command)
	args := array{}
	for _, arg := range e.Args {
		args = append(args, arg)
	}
	d.set(at.to("args"), args)
	for _, name := range e.Secrets {
		c.passVariable(d, at, name)
	}
	if c.isolates {
		for _, name := range networkVariables {
			c.passVariable(d, at, name)
		}
		awaitStart(d, at)
	}
	removeKeys(d, at, slices.Concat(urlKeys, credentialKeys))
}

// passVariable leaves a variable alone if the user supplies it in some other way.
func (c client) passVariable(d *document, at keyPath, name string) {
	if get[any](d, at.to("env", name)) != nil {
		return
	}
	if c.isolates {
		listVariable(d, at, name)
		return
	}
	d.set(at.to("env", name), fmt.Sprintf(c.reference, name))
}

func (c client) writeRemote(d *document, at keyPath, e Entry) {
	moved := origin(c.registeredURL(d, at)) != origin(e.URL)
	wasLocal := get[any](d, at.to("command")) != nil
	d.set(at.to(c.urlKey), e.URL)
	removeKeys(d, at, slices.DeleteFunc(slices.Concat(localKeys, urlKeys), func(key string) bool { return key == c.urlKey }))
	if wasLocal { // A remote instance that is down must not stop the client.
		removeKeys(d, at, startKeys)
	}
	if moved { // What was meant for one server must not go to another.
		removeKeys(d, at, credentialKeys)
	}
	if e.UnwantedTokenVar != "" {
		c.removeToken(d, at, e.UnwantedTokenVar)
	}
	if e.TokenVar != "" {
		c.passToken(d, at, e.TokenVar)
	}
}

func (c client) registeredURL(d *document, at keyPath) string {
	return cmp.Or(get[string](d, at.to(c.urlKey)), get[string](d, at.to("url")))
}

// raiseTimeout never shortens a time-out: neither the user's, nor the one allowed without the key.
func raiseTimeout(d *document, at keyPath, unit, allowed, needed time.Duration) {
	have := float64(allowed) / float64(unit)
	switch v := get[any](d, at).(type) {
	case nil:
	case int64:
		have = float64(v)
	default:
		have = get[float64](d, at)
	}
	if want := math.Ceil(float64(needed) / float64(unit)); have < want {
		d.set(at, int64(want))
	}
}

func removeKeys(d *document, at keyPath, keys []string) {
	for _, key := range keys {
		d.remove(at.to(key))
	}
}
