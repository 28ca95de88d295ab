package bridge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/audit"
	"github.com/logosmcp/logos-mcp/bridge/internal/mount"
	"github.com/logosmcp/logos-mcp/bridge/internal/toolset"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Mount is one of several APIs in a server. Its tools are named NAME_tool.
type Mount struct {
	Name    string
	Catalog *catalog.Catalog
	// Options gives the API's BaseURL, Credentials, Headers, HTTPClient and Filter.
	// Its Confirm, Limits and Audit apply beside the server's, so they can only
	// tighten those. The rest is the server's alone.
	Options Options
	// Err, in place of a Catalog, says why that could not be loaded.
	Err error
}

// NewMounted returns one bridge for several APIs. One that cannot be served is left
// out, logged and listed by Unmounted; it is an error only if none is left.
func NewMounted(mounts []Mount, options Options) (*Bridge, error) {
	if err := checkMounts(mounts, options); err != nil {
		return nil, err
	}
	b, err := newBridge(options)
	if err != nil {
		return nil, err
	}
	var apis []api
	var union mount.Union
	for _, m := range mounts {
		a := api{Mount: m}
		if err := a.open(&union); err != nil {
			b.unmounted = append(b.unmounted, Mount{Name: m.Name, Err: fmt.Errorf("the mount %s: %w", m.Name, err)})
			continue
		}
		apis = append(apis, a)
	}
	var failures []error
	for _, m := range b.unmounted {
		failures = append(failures, m.Err)
	}
	if apis == nil {
		return nil, errors.Join(failures...)
	}
	for _, failure := range failures {
		b.options.Logger.Error("a mount is left out", "error", b.options.Hints.Explain(failure))
	}
	started, err := b.start(apis)
	if err != nil {
		for _, a := range apis {
			err = errors.Join(err, a.audit.Close())
		}
	}
	return started, err
}

func checkMounts(mounts []Mount, server Options) error {
	switch {
	case len(mounts) == 0:
		return errors.New("there is nothing to mount")
	case server.BaseURL != "" || server.Credentials.IsSet() || len(server.Headers) > 0:
		return errors.New("with mounts, a base URL, a header or a credential belongs to one of them, and not to the server")
	case len(server.ForwardHeaders) > 0:
		return errors.New("a caller's header cannot be forwarded with mounts, since it would reach them all; run an instance for that API")
	}
	for i, m := range mounts {
		if err := mount.CheckName(m.Name); err != nil {
			return err
		}
		if slices.ContainsFunc(mounts[:i], func(other Mount) bool { return strings.EqualFold(other.Name, m.Name) }) {
			return fmt.Errorf("two mounts are named %s", m.Name)
		}
	}
	return nil
}

// open makes a mount ready to be served beside those in the union, and adds it there.
func (a *api) open(union *mount.Union) error {
	if a.Err != nil {
		return a.Err
	}
	if a.Catalog == nil {
		return errors.New("it has no catalog")
	}
	// A limit that is left zero stays the server's.
	limits := a.Options.Limits
	if err := a.Options.complete(); err != nil {
		return err
	}
	a.Options.Limits, a.Options.ForwardHeaders = limits, nil
	if err := a.connect(nil); err != nil {
		return err
	}
	mounted, err := mount.Catalog(a.Name, a.Catalog, a.Options.Filter)
	if err != nil {
		return err
	}
	if a.Options.Audit != "" {
		a.audit, err = audit.Open(a.Options.Audit)
		if err != nil {
			return err
		}
	}
	if err := union.Add(a.Name, mounted); err != nil {
		return errors.Join(err, a.audit.Close())
	}
	return nil
}

// addMountedToolsets applies each mount's filter to its own names, and then the
// server's to them all.
func (b *Bridge) addMountedToolsets(p *pipeline) error {
	var union mount.Union
	catalogs := make([]*catalog.Catalog, len(p.apis))
	for i, a := range p.apis {
		var err error
		catalogs[i], err = mount.Catalog(a.Name, a.Catalog, a.Options.Filter)
		if err != nil {
			return err
		}
		if err := union.Add(a.Name, catalogs[i]); err != nil {
			return err
		}
	}
	joined := b.toolsetConfig(nil)
	for _, m := range b.unmounted {
		union.AddMissing(m.Name)
		joined.Unmounted = append(joined.Unmounted, m.Name)
	}
	if err := union.Hide(b.options.Filter); err != nil {
		return err
	}
	var sets []*toolset.Toolset
	for i, a := range p.apis {
		config := b.toolsetConfig(a.client)
		// Only the joined toolset lists, so this one need not weigh its tools.
		config.Filter, config.Search = catalog.Filter{}, new(true)
		var err error
		a.tools, err = toolset.New(catalogs[i], config)
		if err != nil {
			return err
		}
		sets = append(sets, a.tools)
	}
	p.tools = toolset.Join(union.Catalog(), sets, joined)
	return nil
}

// Unmounted returns the mounts that are left out, each with its Err.
func (b *Bridge) Unmounted() []Mount { return slices.Clone(b.unmounted) }

// ReloadMount is Reload for one mount.
func (b *Bridge) ReloadMount(name string, cat *catalog.Catalog) error {
	b.reloading.Lock()
	defer b.reloading.Unlock()
	var apis []api
	for _, a := range b.pipeline().apis {
		apis = append(apis, *a)
	}
	i := slices.IndexFunc(apis, func(a api) bool { return a.Name == name })
	if i < 0 {
		return fmt.Errorf("no mount is named %q", name)
	}
	apis[i].Catalog = cat
	if err := apis[i].connect(apis[i].client); err != nil {
		return err
	}
	p, err := b.newPipeline(apis)
	if err != nil {
		return err
	}
	b.server.Replace(p)
	return nil
}
