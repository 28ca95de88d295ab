package mock

import (
	"cmp"
	"maps"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// jobs knows the operations that start or report a job, and which jobs run.
type jobs struct {
	// reports holds, by route, how the operations that report jobs are polled.
	reports map[string]*catalog.Poll
	// running has at most one key for each answer that starts a job, since
	// that answer always names the same one.
	running map[string]bool
}

func (a *api) findJobs(cat *catalog.Catalog) jobs {
	j := jobs{reports: map[string]*catalog.Poll{}, running: map[string]bool{}}
	for _, tool := range cat.Tools {
		// Looking at the document first spares every other tool its Detail.
		if a.operations[tool.Route()].Node.Get("x-mcp", "poll") == nil {
			continue
		}
		poll := tool.Detail().Poll
		if poll != nil && cat.Tool(poll.Tool) != nil {
			j.reports[cat.Tool(poll.Tool).Route()] = poll
		}
	}
	return j
}

// track returns the offer's answer, as the job's record if the call concerns a job.
func (j jobs) track(c *call, o offer) answer {
	a := o.answer()
	starts := c.tool.Detail().Poll != nil
	poll := cmp.Or(c.tool.Detail().Poll, j.reports[c.tool.Route()])
	if poll == nil || catalog.FormatOf(a.mediaType) != catalog.JSON {
		return a
	}
	record := tree.Raw(a.chunks[0])
	key := poll.Tool
	for _, name := range slices.Sorted(maps.Keys(poll.Arguments)) {
		path := pathOf(poll.Arguments[name])
		id := cmp.Or(record.At(path), tree.Text("1"))
		if !starts && c.arguments[name] != nil {
			id = like(id, c.arguments[name].Str())
		}
		record = record.Put(path, id)
		key += tree.Quote(id.Str())
	}
	if (starts || j.running[key]) && len(poll.Running) > 0 {
		record = asRunning(poll, record)
	} else {
		record = asFinished(poll, record, o.rule().shape)
	}
	delete(j.running, key)
	if starts {
		j.running[key] = true
	}
	a.chunks = []string{string(record.JSON())}
	return a
}

func asRunning(poll *catalog.Poll, record *tree.Node) *tree.Node {
	status := record.At(pathOf(poll.Status))
	if poll.Text != "" && record.At(pathOf(poll.Text)).Kind() == tree.String {
		record = record.Put(pathOf(poll.Text), tree.Text(""))
	}
	if slices.Contains(poll.Running, status.Str()) {
		return record
	}
	return record.Put(pathOf(poll.Status), like(status, poll.Running[0]))
}

func asFinished(poll *catalog.Poll, record *tree.Node, shape *jsonschema.Schema) *tree.Node {
	status := finishedStatus(poll, record.At(pathOf(poll.Status)), shape)
	if poll.Text != "" && record.At(pathOf(poll.Text)).Kind() <= tree.Null {
		record = record.Put(pathOf(poll.Text), tree.Text("A sample answer."))
	}
	return record.Put(pathOf(poll.Status), status)
}

// finishedStatus returns a status that is neither running nor failed.
func finishedStatus(poll *catalog.Poll, status *tree.Node, shape *jsonschema.Schema) *tree.Node {
	choices := []*tree.Node{status}
	finding := shape.Find(pathOf(poll.Status))
	if finding.Verdict == jsonschema.Declared {
		for _, form := range finding.Schema.Forms() {
			choices = append(choices, form.Enum...)
		}
	}
	if status.Kind() == tree.Bool {
		choices = append(choices, tree.Raw("true"), tree.Raw("false"))
	}
	for _, choice := range choices {
		text := choice.Str()
		if text != "" && !slices.Contains(poll.Running, text) && !slices.Contains(poll.Failed, text) {
			return choice
		}
	}
	return tree.Text("done")
}

// like returns the text as a value of the model's type, where it can be one.
func like(model *tree.Node, text string) *tree.Node {
	value, _ := parseJSON(text)
	if value != nil && value.Kind() == model.Kind() && model.Kind() != tree.String {
		return value
	}
	return tree.Text(text)
}

// pathOf reads one of x-mcp's paths. Reporting a slip in one is the loader's job.
func pathOf(text string) tree.Path {
	path, _ := tree.ParsePath(text)
	return path
}
