package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

func toolsCommand(p *parser) *cobra.Command {
	var asJSON bool
	var query string
	command := &cobra.Command{
		Use: "tools [NAME]", Short: "List the tools, or show one in full",
		Args: cobra.MaximumNArgs(1), ValidArgsFunction: p.completeTool,
		RunE: p.run(func(c config, command *cobra.Command, args []string) error {
			c = c.withoutAudit()
			running, err := c.start(command.Context(), c.api, c.options())
			if err != nil {
				return err
			}
			defer running.Close()
			out := command.OutOrStdout()
			if command.Flags().Changed("search") {
				_, err = fmt.Fprintln(out, running.Search(query))
				return err
			}
			if len(args) == 0 && asJSON {
				return printJSON(out, toolList{Tools: running.Listed()}, "")
			}
			if len(args) == 0 {
				return printTable(out, running.Bridge)
			}
			tool, err := running.Definition(args[0])
			if err != nil {
				return &ExitError{Code: 1, Err: err}
			}
			if asJSON {
				return printJSON(out, toolList{Tools: []*mcp.Tool{tool}}, "")
			}
			return printJSON(out, tool, "  ")
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the tools as MCP lists them")
	command.Flags().StringVar(&query, "search", "", "print what search_tools finds for a `query`")
	return command
}

type toolList struct {
	Tools []*mcp.Tool `json:"tools"`
}

func printJSON(out io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

func sizeOf(value any) int {
	var text strings.Builder
	_ = printJSON(&text, value, "")
	return text.Len() - len("\n")
}

func printTable(out io.Writer, b *bridge.Bridge) error {
	table, listed := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), b.Listed()
	fmt.Fprintln(table, "NAME\tKIND\tBYTES\tDESCRIPTION")
	for _, t := range listed {
		kind := "write"
		if t.Annotations.ReadOnlyHint {
			kind = "read"
		} else if *t.Annotations.DestructiveHint {
			kind = "destructive"
		}
		// A document's text must not drive the terminal.
		words := strings.FieldsFunc(t.Description, func(r rune) bool { return r <= ' ' || r >= 0x7f && r < 0xa0 })
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", t.Name, kind, sizeOf(t), clip.Text(strings.Join(words, " "), 72))
	}
	fmt.Fprintf(table, "\n%d tools, %d bytes", len(listed), sizeOf(toolList{Tools: listed}))
	if len(listed) > 0 && b.Catalog().Tool(listed[0].Name) == nil {
		fmt.Fprintf(table, "; the API has %d, which --search QUERY finds and --mode tools lists", len(b.Tools()))
	}
	fmt.Fprintln(table)
	return table.Flush()
}

// completeTool parses for itself, since cobra runs no hook before a completion.
func (p *parser) completeTool(command *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 || p.parse(command.Flags()) != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return p.config.toolCompletions(command.Context()), cobra.ShellCompDirectiveNoFileComp
}

func (c config) toolCompletions(ctx context.Context) []string {
	var names []string
	for _, m := range c.mounts {
		if m.err != nil {
			continue
		}
		for _, name := range m.toolCompletions(ctx) {
			names = append(names, m.name+"_"+name)
		}
	}
	if c.mounts != nil {
		return names
	}
	cat, _, err := c.loadAPI(ctx, c.api)
	if err != nil {
		return nil
	}
	tools, _ := c.api.filter.Apply(cat)
	for _, t := range tools {
		names = append(names, cobra.CompletionWithDesc(t.Name, t.Summary))
	}
	return names
}
