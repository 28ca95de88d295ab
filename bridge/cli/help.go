package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The topics under which help lists the flags, in its order.
const (
	topicOwn         = "Flags"
	topicAPI         = "The API"
	topicTools       = "Tools and guards"
	topicCredentials = "Credentials"
	topicLimits      = "Limits and logging"
	topicHTTP        = "Serving over HTTP"
)

var topics = []string{topicOwn, topicAPI, topicTools, topicCredentials, topicLimits, topicHTTP}

func topicOf(flag *pflag.Flag) string {
	isAmong := func(names ...string) bool { return slices.Contains(names, flag.Name) }
	switch {
	case isAmong("api", "spec", "mount", "overlay", "base-url", "header", "mock", "watch", "env-file", "pinned"):
		return topicAPI
	case flag.Annotations[isSetting] == nil:
		return topicOwn
	case isAmong("include", "exclude", "read-only", "mode", "scripts", "structured", "files", "confirm", "audit"):
		return topicTools
	case isAPISetting(flag.Name):
		return topicCredentials
	case httpFlags(&httpConfig{}).Lookup(flag.Name) != nil:
		return topicHTTP
	}
	return topicLimits
}

// examples returns three commands that work with this program's flags.
func (a App) examples() string {
	api := ""
	if a.AnySpec {
		api = " --spec shop.yaml"
	}
	return strings.Join([]string{
		"  # See the tools",
		"  " + a.Name + " tools" + api,
		"  # See the request that a call would send",
		"  " + a.Name + ` call TOOL '{"id": 7}' --dry-run` + api,
		"  # Register with Claude Code, with the key in $SHOP_KEY",
		"  " + a.Name + " setup claude --key-env SHOP_KEY" + api,
	}, "\n")
}

// printUsage is cobra's usage text, with the examples first and the flags by topic.
func printUsage(command *cobra.Command) error {
	var text strings.Builder
	if command.HasExample() {
		fmt.Fprintf(&text, "Examples:\n%s\n\n", command.Example)
	}
	fmt.Fprintf(&text, "Usage:\n  %s\n", command.UseLine())
	if command.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "  %s [command]\n\nCommands:\n", command.CommandPath())
	}
	for _, sub := range command.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintf(&text, "  %-*s %s\n", sub.NamePadding(), sub.Name(), sub.Short)
		}
	}
	groups := flagsByTopic(command)
	for _, topic := range topics {
		if groups[topic].HasAvailableFlags() {
			fmt.Fprintf(&text, "\n%s:\n%s", topic, groups[topic].FlagUsages())
		}
	}
	_, err := io.WriteString(command.OutOrStderr(), text.String())
	return err
}

func flagsByTopic(command *cobra.Command) map[string]*pflag.FlagSet {
	groups := map[string]*pflag.FlagSet{}
	for _, topic := range topics {
		groups[topic] = pflag.NewFlagSet(topic, pflag.ContinueOnError)
		groups[topic].SortFlags = false
	}
	add := func(flag *pflag.Flag) {
		group := groups[topicOf(flag)]
		if group.Lookup(flag.Name) == nil {
			group.AddFlag(flag)
		}
	}
	// The root's own set keeps the order of declaration, which the merged one loses.
	command.Root().PersistentFlags().VisitAll(func(flag *pflag.Flag) { add(command.Flag(flag.Name)) })
	command.LocalFlags().VisitAll(add)
	return groups
}
