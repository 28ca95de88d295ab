package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/cli/internal/doctor"
)

// diagnoseMounts starts the whole server, and then examines each mount on its own.
func (c config) diagnoseMounts(ctx context.Context) diagnosis {
	d := diagnosis{Settings: c.shownSettings()}
	options := c.options()
	options.Logger = slog.New(slog.DiscardHandler)
	running, err := c.start(ctx, c.api, options)
	if err != nil {
		d.Findings = append(d.Findings, c.cannotStart(err, "the bridge cannot start"))
		return d
	}
	for _, failed := range running.Unmounted() {
		d.Findings = append(d.Findings, c.cannotStart(failed.Err, "the mount is left out"))
	}
	served := fmt.Sprintf("%d of %d mounts are served, with %d tools", len(running.apis), len(c.mounts), len(running.Tools()))
	d.OK = d.Findings == nil
	d.Findings = append(d.Findings, doctor.Finding{Level: doctor.OK, Check: "settings", Message: served})
	patients := c.servedMounts(running)
	_ = running.Close()

	d.Mounts = make([]diagnosis, len(patients))
	var examining sync.WaitGroup
	for i, m := range patients {
		examining.Go(func() { d.Mounts[i] = m.examine(ctx) })
	}
	examining.Wait()
	for _, m := range d.Mounts {
		d.OK = d.OK && m.OK
	}
	return d
}

// servedMounts gives each mount the server's filter and log, which hold for doctor's
// reads too. It leaves out a mount of which nothing is served.
func (c config) servedMounts(running *instance) []mountConfig {
	isServed := map[string]bool{}
	for _, t := range running.Tools() {
		isServed[t.Name] = true
	}
	var mounts []mountConfig
	for _, api := range running.apis {
		var served []string
		for _, t := range api.Catalog.Tools {
			if isServed[api.Name+"_"+t.Name] {
				served = append(served, t.Name)
			}
		}
		if served == nil {
			continue
		}
		i := slices.IndexFunc(c.mounts, func(m mountConfig) bool { return m.name == api.Name })
		m := c.mounts[i]
		if c.isSet("include") || c.isSet("exclude") {
			m.api.filter.Include = served
		}
		m.audit = cmp.Or(c.audit, m.audit)
		mounts = append(mounts, m)
	}
	return mounts
}

func (m mountConfig) examine(ctx context.Context) diagnosis {
	d := m.diagnose(ctx)
	d.Name = m.name
	if len(m.ignored) > 0 {
		message := strings.Join(m.ignored, ", ") + " has no effect in " + m.file
		advice := "Check its spelling. A setting of the server goes on the command line."
		d.Findings = append(d.Findings, doctor.Finding{Level: doctor.Warning, Check: "settings", Message: message, Advice: advice})
	}
	return d
}
