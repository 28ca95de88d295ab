package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge"
)

// Annotations on flags. A setting has a variable; a path is made absolute by setup.
const (
	isSetting = "setting"
	isPath    = "path"
)

func (s *settings) declare(root *cobra.Command) {
	f, o, limits := pflag.NewFlagSet("", pflag.ContinueOnError), &s.options, bridge.DefaultLimits()
	var names []string
	for _, api := range s.app.APIs {
		names = append(names, api.Name)
	}
	if len(names) > 1 {
		f.StringVar(&s.apiName, "api", "", "`name` of a built-in API: "+strings.Join(names, " or ")+" (default: by the base URL's port)")
	}
	if s.app.AnySpec {
		f.StringVar(&s.spec, "spec", "", "OpenAPI document to serve, a `file` or URL")
	}
	if s.app.Load != nil {
		f.StringArrayVar(&s.overlays, "overlay", nil, "OpenAPI Overlay to apply, a `file` or URL; repeatable")
		f.BoolVar(&s.watch, "watch", false, "reload the document and overlays when they change")
	}
	if s.app.Mock != nil {
		f.BoolVar(&s.mock, "mock", false, "call a mock of the API")
	}
	f.StringVar(&o.BaseURL, "base-url", "", "`URL` of the API (default: the document's server)")
	f.StringSliceVar(&o.Filter.Include, "include", nil, "serve only tools that match a `pattern`: NAME, tag:TAG, /PATH or METHOD, with *")
	f.StringSliceVar(&o.Filter.Exclude, "exclude", nil, "hide tools that match a `pattern`")
	f.BoolVar(&o.Filter.ReadOnly, "read-only", false, "hide tools that change anything")
	f.StringVar((*string)(&o.Mode), "mode", "auto", "`how` tools are listed: auto, tools or search")
	f.BoolVar(&o.Structured, "structured", false, "add output schemas and structured content")
	f.StringVar(&o.Files, "files", "", "`folder` that uploads come from and downloads go to")
	s.declareCredentials(f)
	f.StringVar((*string)(&o.Confirm), "confirm", "none", "`calls` that a person must approve: none, destructive or writes")
	f.StringVar(&o.Audit, "audit", "", "append a record of each request to this `file`")
	f.DurationVar(&o.Limits.Timeout, "timeout", limits.Timeout, "time for one request")
	f.DurationVar(&o.Limits.StreamTimeout, "stream-timeout", limits.StreamTimeout, "time for a stream or job")
	f.DurationVar(&o.Limits.StreamIdle, "stream-idle", limits.StreamIdle, "silence that ends a stream")
	f.IntVar(&o.Limits.MaxChars, "max-chars", limits.MaxChars, "characters in a result")
	f.IntVar(&o.Limits.StreamMaxChunks, "stream-max-chunks", limits.StreamMaxChunks, "chunks in a stream")
	f.IntVar(&o.Limits.StreamMaxBytes, "stream-max-bytes", limits.StreamMaxBytes, "bytes in a stream")
	f.StringVar(&s.envFile, "env-file", "", "read variables from this `file`")
	f.StringVar(&s.logLevel, "log-level", "info", "`level` to log from: debug, info, warn or error")
	addSettings(root.PersistentFlags(), f, "spec", "overlay", "files", "audit", "env-file", "ca-cert", "client-cert", "client-key")
	root.PersistentFlags().SortFlags = false
	for flag, choices := range map[string][]string{"api": names, "mode": {"auto", "tools", "search"}, "confirm": {"none", "destructive", "writes"}, "log-level": {"debug", "info", "warn", "error"}} {
		_ = root.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

func addSettings(to, from *pflag.FlagSet, paths ...string) {
	from.SortFlags = false
	from.VisitAll(func(flag *pflag.Flag) {
		flag.Annotations = map[string][]string{isSetting: {}}
		if slices.Contains(paths, flag.Name) {
			flag.Annotations[isPath] = []string{}
		}
		to.AddFlag(flag)
	})
}

func valuesOf(flag *pflag.Flag) []string {
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}
