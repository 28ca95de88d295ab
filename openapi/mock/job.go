package mock

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// jobs knows the operations that start or report a job, and which jobs run.
type jobs struct {
	schemas *schema.Converter
	// reports holds, by route, how the operations that report jobs are polled.
	reports map[string]*catalog.Poll
	// running has at most one key for each answer that starts a job, since
	// that answer always names the same one.
	running map[string]bool
}

func (a *api) findJobs(cat *catalog.Catalog) jobs {
	j := jobs{schema.ForResponses(a.doc), map[string]*catalog.Poll{}, map[string]bool{}}
	for _, tool := range cat.Tools {
		// Looking at the document first spares every other tool its Detail.
		if a.operations[tool.Route()].Node.Get("x-mcp", "poll") == nil {
			continue
		}
		if poll := tool.Detail().Poll; poll != nil && cat.Tool(poll.Tool) != nil {
			j.reports[cat.Tool(poll.Tool).Route()] = poll
		}
	}
	return j
}

// track turns an answer into the job's record, if the call concerns a job.
func (j jobs) track(c *call, a answer, source *tree.Node) answer {
	starts := c.tool.Detail().Poll
	poll := cmp.Or(starts, j.reports[c.tool.Route()])
	if poll == nil || catalog.FormatOf(a.mediaType) != catalog.JSON {
		return a
	}
	record, key := tree.Raw(a.chunks[0]), ""
	for _, name := range slices.Sorted(maps.Keys(poll.Arguments)) {
		path := poll.Arguments[name]
		id := cmp.Or(get(record, path), tree.Text("1"))
		if asked := c.arguments[name]; starts == nil && asked != nil {
			id = like(id, asked.Str())
		}
		record, key = put(record, path, id), key+strconv.Quote(id.Str())
	}
	key += poll.Tool
	status := get(record, poll.Status)
	if (starts != nil || j.running[key]) && len(poll.Running) > 0 {
		if !slices.Contains(poll.Running, status.Str()) {
			status = like(status, poll.Running[0])
		}
		if poll.Text != "" && get(record, poll.Text).Kind() == tree.String {
			record = put(record, poll.Text, tree.Text(""))
		}
	} else {
		status = finished(poll, status, j.schemas.Convert(source))
		if poll.Text != "" && get(record, poll.Text).Kind() <= tree.Null {
			record = put(record, poll.Text, tree.Text("A sample answer."))
		}
	}
	if delete(j.running, key); starts != nil {
		j.running[key] = true
	}
	a.chunks = []string{string(put(record, poll.Status, status).JSON())}
	return a
}

// finished returns a status that is neither running nor failed.
func finished(poll *catalog.Poll, status *tree.Node, s *schema.Schema) *tree.Node {
	choices := []*tree.Node{status}
	for step := range strings.SplitSeq(poll.Status, ".") {
		s = cmp.Or(member(s, step), item(s))
	}
	if s != nil {
		for _, keyword := range s.Keywords {
			if keyword.Key == "enum" {
				choices = append(choices, records(keyword.Value)...)
			}
		}
	}
	if status.Kind() == tree.Bool {
		choices = append(choices, tree.Raw("true"), tree.Raw("false"))
	}
	for _, choice := range choices {
		if text := choice.Str(); text != "" && !slices.Contains(poll.Running, text) && !slices.Contains(poll.Failed, text) {
			return choice
		}
	}
	return tree.Text("done")
}

// like returns the text as a value of the model's type, where it can be one.
func like(model *tree.Node, text string) *tree.Node {
	if value, _ := parseJSON(text); value != nil && value.Kind() == model.Kind() && model.Kind() != tree.String {
		return value
	}
	return tree.Text(text)
}

// get follows a dotted path.
func get(n *tree.Node, path string) *tree.Node {
	for step := range strings.SplitSeq(path, ".") {
		if i, err := strconv.ParseUint(step, 10, 8); err == nil && int(i) < len(n.Items()) {
			n = n.Items()[i].Value
		} else {
			n = n.Get(step)
		}
	}
	return n
}

// put sets the value at a dotted path, making the containers on the way.
func put(n *tree.Node, path string, value *tree.Node) *tree.Node {
	step, rest, deeper := strings.Cut(path, ".")
	if deeper {
		value = put(get(n, step), rest, value)
	}
	i, err := strconv.ParseUint(step, 10, 8)
	switch {
	case n.Kind() == tree.Object:
		return n.Set(step, value)
	case err != nil:
		return tree.NewObject().Set(step, value)
	case n.Kind() != tree.Array:
		n = tree.NewArray()
	}
	for len(n.Items()) <= int(i) {
		n.Append(tree.Raw("null"))
	}
	n.Items()[i].Value = value
	return n
}
