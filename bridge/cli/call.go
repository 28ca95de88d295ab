package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/server"
)

func callCommand(p *parser) *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use: "call TOOL [JSON|-]", Short: "Call one tool through an MCP session",
		Args: cobra.RangeArgs(1, 2), ValidArgsFunction: p.completeTool,
		RunE: p.run(func(c config, command *cobra.Command, args []string) error {
			arguments, err := readArguments(argumentOr(args, 1, "{}"), command.InOrStdin())
			if err != nil {
				return err
			}
			options := c.options()
			options.OneShot = true
			if !c.isSet("log-level") {
				options.Logger = newLogger(slog.LevelError) // The result says more than its log line.
			}
			running, err := c.start(command.Context(), c.api, options)
			if err != nil {
				return err
			}
			defer running.Close()
			if !dryRun {
				return call(command, running.Bridge, args[0], arguments)
			}
			preview, err := running.Preview(args[0], arguments)
			if err != nil {
				return &ExitError{Code: 1, Err: err}
			}
			_, err = fmt.Fprintln(command.OutOrStdout(), preview)
			return err
		}),
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print the request, with secrets masked, and send nothing")
	return command
}

func argumentOr(args []string, index int, fallback string) string {
	if index < len(args) {
		return args[index]
	}
	return fallback
}

func readArguments(given string, stdin io.Reader) (json.RawMessage, error) {
	data := []byte(given)
	if given == "-" {
		var err error
		if data, err = io.ReadAll(transform.NewReader(stdin, unicode.BOMOverride(transform.Nop))); err != nil {
			return nil, err
		}
	}
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf(`the arguments must be a JSON object, such as '{"id": 7}': %w`, err)
	}
	return data, nil
}

func call(command *cobra.Command, b *bridge.Bridge, name string, arguments json.RawMessage) error {
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
	defer stop()
	stderr := command.ErrOrStderr()
	options := &mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
		fmt.Fprintln(stderr, "…", r.Params.Message)
	}}
	if info, err := os.Stdin.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		options.ElicitationHandler = func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			fmt.Fprintf(stderr, "%s\n\n[y/N] ", r.Params.Message)
			if reply, _ := bufio.NewReader(os.Stdin).ReadString('\n'); strings.HasPrefix(strings.ToLower(reply), "y") {
				return &mcp.ElicitResult{Action: "accept"}, nil
			}
			return &mcp.ElicitResult{Action: "decline"}, nil
		}
	}
	b.Server().AddReceivingMiddleware(server.OnePass)
	near, far := newPipe()
	serving, err := b.Server().Connect(ctx, far, nil)
	if err != nil {
		return err
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: command.Root().Name(), Version: command.Root().Version}, options).Connect(ctx, near, nil)
	if err != nil {
		return err
	}
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments, Meta: mcp.Meta{"progressToken": "call"}})
	// After an interrupt, this gives the bridge time to cancel a job.
	_ = session.Close()
	_ = serving.Wait()
	if err != nil {
		return err
	}
	return printResult(result, command.OutOrStdout(), stderr)
}

// printResult sends the body to stdout and the notes to stderr.
func printResult(result *mcp.CallToolResult, stdout, stderr io.Writer) error {
	_, err := stdout.Write(bodyOf(result))
	for _, content := range result.Content[1:] {
		if notes, ok := content.(*mcp.TextContent); ok {
			fmt.Fprintln(stderr, notes.Text)
		}
	}
	if result.IsError {
		return &ExitError{Code: 1, Err: err}
	}
	return err
}

// bodyOf prefers the API's own bytes. It ends any other text with a newline.
func bodyOf(result *mcp.CallToolResult) []byte {
	for _, content := range result.Content {
		if bytes, ok := content.(*mcp.EmbeddedResource); ok {
			return bytes.Resource.Blob
		}
	}
	switch content := result.Content[0].(type) {
	case *mcp.ImageContent:
		return content.Data
	case *mcp.AudioContent:
		return content.Data
	case *mcp.TextContent:
		if result.Meta[server.FileKey] != nil {
			return []byte(content.Text)
		}
		return []byte(content.Text + "\n")
	}
	return nil
}
