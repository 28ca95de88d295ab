package bridge

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/bridge/internal/shape"
	"github.com/logosmcp/logos-mcp/compound"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func (c *call) compound(ctx context.Context, t *tool, values request.Values) Result {
	var notes sync.Map // of []string, by key
	outcomes := compound.Run(ctx, t.Parts, values.Object(), func(ctx context.Context, part catalog.Part, arguments json.RawMessage) (text string, err error) {
		defer c.rescue(func(cause error) { err = word(cause) })
		answer, err := c.part(ctx, t, part, arguments)
		if err != nil {
			return "", word(err)
		}
		notes.Store(part.Key, answer.Notes)
		return answer.Text, nil
	})
	answer, tools := response.Answer{Kind: response.JSON, Text: outcomes.JSON()}, map[string]string{}
	for _, part := range t.Parts {
		own, _ := notes.Load(part.Key)
		texts, _ := own.([]string)
		for _, note := range texts {
			answer.Notes = append(answer.Notes, part.Key+": "+note)
		}
		if string(part.Arguments) == "{}" { // or else the model could not repeat the part
			tools[part.Key] = part.Tool
		}
	}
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

// part runs one part through the pipeline, and returns it as uncut JSON.
func (c *call) part(ctx context.Context, whole *tool, part catalog.Part, arguments json.RawMessage) (response.Answer, error) {
	if !c.set.tools[part.Tool].served {
		return response.Answer{}, fmt.Errorf("%s is not served here", part.Tool)
	}
	t, values, err := c.check(part.Tool, arguments)
	if err != nil {
		return response.Answer{}, err
	}
	answer, err := c.operation(ctx, t, values, whole.Name)
	if err != nil {
		return answer, err
	}
	switch answer.Kind {
	case response.JSON:
		projected := shape.JSON(answer.Text, shape.Options{Fields: c.shaping(t, values).Fields})
		answer.Text, answer.Notes = projected.Body, append(answer.Notes, projected.Notes...)
	case response.Binary:
		answer.Text = quote(c.keep(t, answer))
	case response.Text, response.Streamed, response.Empty:
		answer.Text = quote(answer.Text)
	}
	return answer, nil
}
