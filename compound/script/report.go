package script

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/compound/script/internal/sandbox"
	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// errNotSent is a write that still waited its turn when the script ended.
var errNotSent = errors.New("not sent, since the script had ended")

// Bounds on what the notes repeat of a script's calls.
const (
	maxRemarks   = 5
	maxArguments = 100
	maxReason    = 200
)

// A report gathers what a script's result must say beside its value.
type report struct {
	mu                    sync.Mutex
	made, failed, unknown []write
	// sawServerError says that a write failed inside the API, perhaps half done.
	sawServerError bool
	remarks, log   []string
	// unpaged holds the tools whose last call had more pages.
	unpaged map[string]bool
	// last is the latest answer, and lastTool the tool that gave it.
	last     *call.Answer
	lastTool string
}

type write struct {
	tool      string
	arguments *tree.Node
	// reason is empty if the write was made.
	reason string
}

func (r *report) addLog(line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.log = append(r.log, line)
}

func (r *report) addWrite(req request, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	w := write{tool: req.Name, arguments: tree.Read(req.Text)}
	if err == nil {
		r.made = append(r.made, w)
		return
	}
	message, _, _ := strings.Cut(strings.Replace(err.Error(), ":\n- ", ": ", 1), "\n")
	w.reason = clip.Text(message, maxReason)
	failure := call.Classify(err)
	r.sawServerError = r.sawServerError || failure.Status >= http.StatusInternalServerError
	if failure.MayBeDone {
		r.unknown = append(r.unknown, w)
	} else {
		r.failed = append(r.failed, w)
	}
}

// addAnswer keeps the remarks that a script cannot see, such as a warning of a misspelt field.
func (r *report) addAnswer(req request, answer *call.Answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.last, r.lastTool = answer, req.Name
	if req.Kind == sandbox.Call {
		if r.unpaged == nil {
			r.unpaged = map[string]bool{}
		}
		r.unpaged[req.Name] = answer.Next != nil
	}
	for _, note := range answer.Notes {
		remark := req.Name + ": " + note.Text
		if note.Kind == call.Remark && len(r.remarks) <= maxRemarks && !slices.Contains(r.remarks, remark) {
			r.remarks = append(r.remarks, remark)
		}
	}
}

// notes is brief when all went well. Otherwise it names each write, so that none
// is repeated.
func (r *report) notes(scriptFailed bool) []call.Note {
	var lines []string
	if r.unknown != nil {
		lines = append(lines, "Writes whose outcome is unknown; check before repeating them: "+r.list(r.unknown))
	}
	if r.failed != nil {
		lines = append(lines, "Writes that failed: "+r.list(r.failed))
	}
	if r.made != nil && (scriptFailed || lines != nil) {
		lines = append(lines, "Writes made: "+r.list(r.made))
	} else if r.made != nil {
		lines = append(lines, "Writes made: "+counts(r.made))
	}
	for _, tool := range slices.Sorted(maps.Keys(r.unpaged)) {
		if r.unpaged[tool] {
			lines = append(lines, tool+" has more pages than call gave; items reads them all.")
		}
	}
	if len(r.remarks) > maxRemarks {
		r.remarks[maxRemarks] = "More calls had notes."
	}
	lines = append(lines, r.remarks...)
	if r.log != nil {
		lines = append(lines, "Log:\n"+strings.Join(r.log, "\n"))
	}
	notes := make([]call.Note, len(lines))
	for i, line := range lines {
		notes[i].Text = line
	}
	return notes
}

// explain keeps a model from running a script again whose writes stand.
func (r *report) explain(err error, mayWrite bool) error {
	switch {
	case r.made != nil || r.unknown != nil:
		return call.Advise(err, "The writes below are not undone, so do not run the same script again.")
	case r.sawServerError:
		return call.Advise(err, "No write succeeded, but one failed inside the API, so check before repeating it.")
	case mayWrite:
		return call.Advise(err, "No write was made.")
	}
	return err
}

func counts(writes []write) string {
	var texts []string
	for _, group := range groupBy(writes, func(w write) string { return w.tool }) {
		texts = append(texts, fmt.Sprintf("%d of %s", len(group), group[0].tool))
	}
	return strings.Join(texts, ", ") + "."
}

// list names each write by the arguments that tell it from its tool's others.
func (r *report) list(writes []write) string {
	var texts []string
	for _, group := range groupBy(writes, func(w write) string { return w.tool + " " + w.reason }) {
		shared := r.sharedArguments(group[0].tool)
		text := fmt.Sprintf("%d of %s", len(group), group[0].tool)
		for _, w := range group {
			own := w.arguments.Clone()
			own.Remove(shared...)
			text += " " + clip.Text(own.String(), maxArguments)
		}
		if group[0].reason != "" {
			text += " (" + group[0].reason + ")"
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "; ")
}

// sharedArguments names those that have one value in several writes of a tool.
func (r *report) sharedArguments(tool string) []string {
	all := slices.DeleteFunc(slices.Concat(r.made, r.failed, r.unknown), func(w write) bool { return w.tool != tool })
	if len(all) < 2 {
		return nil
	}
	var shared []string
	for _, argument := range all[0].arguments.Members() {
		differs := func(w write) bool { return w.arguments.Get(argument.Key).String() != argument.Value.String() }
		if !slices.ContainsFunc(all, differs) {
			shared = append(shared, argument.Key)
		}
	}
	return shared
}

// groupBy keeps the order in which keys first appear.
func groupBy(writes []write, key func(write) string) [][]write {
	var groups [][]write
	for _, w := range writes {
		i := slices.IndexFunc(groups, func(group []write) bool { return key(group[0]) == key(w) })
		if i < 0 {
			groups = append(groups, []write{w})
		} else {
			groups[i] = append(groups[i], w)
		}
	}
	return groups
}
