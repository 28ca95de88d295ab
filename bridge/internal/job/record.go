package job

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// rules is x-mcp's poll, with its paths parsed.
type rules struct {
	*catalog.Poll
	status, text, failure tree.Path
	arguments, notes      map[string]tree.Path
}

func parseRules(poll *catalog.Poll) (*rules, error) {
	var problems []error
	parse := func(text string) tree.Path {
		path, err := tree.ParsePath(text)
		problems = append(problems, err)
		return path
	}
	parseEach := func(texts map[string]string) map[string]tree.Path {
		paths := map[string]tree.Path{}
		for name, text := range texts {
			paths[name] = parse(text)
		}
		return paths
	}
	r := &rules{
		Poll:      poll,
		status:    parse(poll.Status),
		text:      parse(poll.Text),
		failure:   parse(poll.Error),
		arguments: parseEach(poll.Arguments),
		notes:     parseEach(poll.Notes),
	}
	return r, errors.Join(problems...)
}

// A record is one answer about a job.
type record struct {
	*rules
	answer *call.Answer
	json   *tree.Node
}

func (r *rules) read(answer *call.Answer) record {
	return record{rules: r, answer: answer, json: tree.Read(answer.Body)}
}

func (r record) hasState() bool  { return r.json.At(r.status) != nil }
func (r record) state() string   { return r.json.At(r.status).Plain() }
func (r record) isRunning() bool { return slices.Contains(r.Running, r.state()) }

// isComplete is false for a first answer that is no more than an id and a state.
func (r record) isComplete() bool {
	return r.hasState() && !r.isRunning() && r.json.At(r.text) != nil
}

// identify returns the arguments that fetch the job, or the path of one that the
// record lacks.
func (r record) identify() (arguments json.RawMessage, missing string) {
	object := tree.NewObject()
	for _, name := range slices.Sorted(maps.Keys(r.arguments)) {
		value := r.json.At(r.arguments[name])
		if value.Kind() <= tree.Null {
			return nil, r.Arguments[name]
		}
		object.Set(name, value)
	}
	return json.RawMessage(object.String()), ""
}

// result returns what a finished job has to say.
func (r record) result() (*call.Answer, error) {
	answer := r.answer
	for _, label := range slices.Sorted(maps.Keys(r.notes)) {
		if value := r.json.At(r.notes[label]).Plain(); value != "" {
			answer.Notef("%s: %s", label, value)
		}
	}
	if slices.Contains(r.Failed, r.state()) {
		return answer, errors.New("the job failed: " + cmp.Or(r.json.At(r.failure).Plain(), answer.Body))
	}
	// With no text, the record itself shows what became of the job.
	text := r.json.At(r.text)
	if r.Text != "" && text.Kind() <= tree.Null {
		answer.Notef("The job's status is %q and it has no %q, so this is its record and no result.", r.state(), r.Text)
	}
	if text.Kind() >= tree.Array {
		answer.Body = text.String()
	} else if text.Str() != "" {
		answer.Form, answer.Body = call.Streamed, text.Str()
	}
	return answer, nil
}
