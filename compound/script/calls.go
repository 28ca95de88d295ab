package script

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/compound/script/internal/sandbox"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// admit finds a call's tool, and refuses what this script may not do.
func (r *run) admit(message sandbox.Message) request {
	req := request{Message: message}
	req.tool, req.err = r.Lookup(cmp.Or(r.script.Aliases[message.Name], message.Name))
	if req.err == nil {
		req.err = r.refusal(req)
	}
	return req
}

func (r *run) refusal(req request) error {
	isNamed := slices.Contains(r.script.Tools, req.Name) || slices.Contains(r.script.Tools, req.tool.Name)
	switch {
	case req.tool.Script != "":
		return call.Invalid.Errorf("it is a script itself, so call it directly")
	case req.Kind == sandbox.Items && (req.isWrite() || req.tool.Parts != nil):
		return call.Invalid.Errorf("items takes a read that lists something; use call")
	case r.script.Saved && !isNamed:
		return call.Invalid.Errorf("it is not among this script's tools, so nothing was sent")
	case !req.isWrite():
		return nil
	case !isNamed && r.writes:
		return call.Invalid.Errorf("it writes, so nothing was sent; add %q to tools", req.Name)
	case !isNamed:
		return call.Invalid.Errorf("it writes, so nothing was sent; use call_write, with %q in tools", req.Name)
	}
	return checkWriteArguments(req)
}

// checkWriteArguments refuses a value that would be left out, since a write without
// its filter is wider than was meant. In a body, null is sent as it is.
func checkWriteArguments(req request) error {
	const advice = "nothing was sent; give it a value, or leave it out"
	if req.Unset != "" {
		return call.Invalid.Errorf("%.80s is undefined, so %s", req.Unset, advice)
	}
	arguments := tree.Read(req.Text)
	for _, arg := range req.tool.Detail().Args {
		value := arguments.Get(arg.Name)
		if arg.In != catalog.BodyField && value.Kind() == tree.Null || arg.In.IsParameter() && holdsNull(value) {
			return call.Invalid.Errorf("%s is or holds null, so %s", arg.Name, advice)
		}
	}
	return nil
}

func holdsNull(value *tree.Node) bool {
	members := slices.Concat(value.Members(), value.Items())
	return value.Kind() == tree.Null || slices.ContainsFunc(members, func(m tree.Member) bool { return holdsNull(m.Value) })
}

// serve makes one call, and returns what the script gets of it.
func (r *run) serve(ctx context.Context, req request) sandbox.Reply {
	c := r.origin.Child(call.InScript, req.Name, json.RawMessage(req.Text))
	c.Tool = req.tool
	var answer *call.Answer
	err := req.err
	switch {
	case err != nil:
	case req.Kind == sandbox.Items:
		answer, err = r.nextPage(ctx, c, req.Walk)
	default:
		answer, err = r.Enter(ctx, c)
	}
	answer, err = r.Whole(c, answer, err)
	if req.isWrite() {
		r.report.addWrite(req, err)
	}
	if err == nil && answer.Partial && r.writes {
		err = errors.New("its answer is incomplete, and a script that writes is given none such")
	}
	if err != nil {
		return sandbox.Reply{ID: req.Number, Kind: sandbox.Throw, Text: err.Error(), Status: call.Classify(err).Status}
	}
	r.report.addAnswer(req, answer)
	reply := sandbox.Reply{ID: req.Number, Kind: sandbox.Text, Text: answer.Body, More: answer.Next != nil}
	if answer.Form == call.JSON {
		reply.Kind = sandbox.JSON
	}
	return reply
}
