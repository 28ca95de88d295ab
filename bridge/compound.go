package bridge

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
	"github.com/logosmcp/logos-mcp/compound"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func (c *call) compound(ctx context.Context, t *tool, values request.Values) Result {
	shown, tools := map[string]*shape.Result{}, map[string]string{}
	for _, part := range t.Parts {
		shown[part.Key] = &shape.Result{}
		if string(part.Arguments) == "{}" { // or else the model could not repeat the part
			tools[part.Key] = part.Tool
		}
	}
	outcomes := compound.Run(ctx, t.Parts, values.Object(), func(ctx context.Context, part catalog.Part, arguments json.RawMessage) (whole string, err error) {
		defer c.rescue(func(cause error) { err = word(cause) })
		if whole, *shown[part.Key], err = c.part(ctx, t, part, arguments); err != nil {
			return "", word(err)
		}
		return whole, nil
	})
	answer := response.Answer{Kind: response.JSON}
	for i, outcome := range outcomes {
		outcomes[i].JSON = shown[outcome.Key].Body
		for _, note := range shown[outcome.Key].Notes {
			answer.Notes = append(answer.Notes, outcome.Key+": "+note)
		}
	}
	answer.Text = outcomes.JSON()
	options := c.shaping(t, values)
	var heading string
	if err := outcomes.Err(); err != nil {
		heading = word(err).kind + ": " + t.Name + " failed. Its parts:\n"
		options.Limit = max(1, options.Limit-len(heading))
	}
	result := c.fit(answer, options, func(body string, o shape.Options) shape.Result { return shape.Parts(body, tools, o) })
	result.Text, result.IsError = heading+result.Text, heading != ""
	return result
}

// part runs one part through the pipeline. It returns the whole answer as JSON,
// for later parts to use, and what the part's _fields leave of it to show.
func (c *call) part(ctx context.Context, parent *tool, part catalog.Part, arguments json.RawMessage) (whole string, shown shape.Result, err error) {
	if !c.set.tools[part.Tool].served {
		return "", shown, fmt.Errorf("%s is not served here", part.Tool)
	}
	t, values, err := c.check(part.Tool, arguments)
	if err != nil {
		return "", shown, err
	}
	answer, err := c.operation(ctx, t, values, parent.Name)
	switch {
	case err != nil && answer.Kind == response.Streamed && answer.Text != "":
		return "", shown, advise(err, textSoFar+answer.Text)
	case err != nil:
		return "", shown, err
	case answer.Kind == response.JSON:
		shown = shape.JSON(answer.Text, shape.Options{Fields: c.shaping(t, values).Fields})
		return answer.Text, shape.Result{Body: shown.Body, Notes: append(answer.Notes, shown.Notes...)}, nil
	case answer.Kind == response.Binary:
		answer.Text = c.keep(t, answer)
	}
	whole = quote(answer.Text)
	return whole, shape.Result{Body: whole, Notes: answer.Notes}, nil
}
