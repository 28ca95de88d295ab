package openapi

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

var resourceURI = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z][a-z0-9+.-]*://(?:[\w./~-]|\{\w+\})+$`)
})

// checkExtension finds, at load, every name in x-mcp that matches nothing.
func (c *compiler) checkExtension(op *operation, resources map[string]bool) error {
	x := op.extension
	if choose(x.ReadOnly, false) && choose(x.Destructive, false) {
		return errors.New("a tool cannot be both readOnly and destructive")
	}
	if x.Arguments != nil {
		c.requests.Limit()
		if _, err := c.input(op); err != nil {
			return err
		}
	}
	if r := x.Resource; r != nil {
		if !resourceURI().MatchString(r.URI) || !op.tool.ReadOnly {
			return errors.New("resource: it needs a read-only tool and a uri such as api://things/{id}")
		}
		if resources[r.URI] {
			return fmt.Errorf("resource: two have the uri %s", r.URI)
		}
		resources[r.URI] = true
		if err := hasArguments(op.tool, catalog.Variables(r.URI)); err != nil {
			return fmt.Errorf("resource: %w", err)
		}
	}
	if err := checkPaths(x); err != nil {
		return err
	}
	if err := checkPaging(op); err != nil {
		return err
	}
	if x.Poll == nil {
		return nil
	}
	if err := c.checkPoll(op.tool, x.Poll); err != nil {
		return fmt.Errorf("poll: %w", err)
	}
	return c.checkPollPaths(op)
}

func (c *compiler) checkPoll(starter *catalog.Tool, poll *catalog.Poll) error {
	if poll.Tool == "" || poll.Status == "" || len(poll.Running) == 0 || len(poll.Arguments) == 0 {
		return errors.New("it needs tool, arguments, status and running")
	}
	arguments := slices.Sorted(maps.Keys(poll.Arguments))
	for _, name := range []string{poll.Tool, poll.Cancel} {
		switch tool := c.tools[name]; {
		case name == "":
		case tool == nil:
			return fmt.Errorf("there is no tool %q", name)
		case name == poll.Tool && !tool.ReadOnly:
			return fmt.Errorf("%s is not read-only, so it cannot be called again and again", name)
		default:
			if err := hasArguments(tool, append(sharedHeaders(tool, starter), arguments...)); err != nil {
				return err
			}
		}
	}
	return nil
}

// sharedHeaders names the header parameters that a poll takes over from the call
// that started the job.
func sharedHeaders(tool, starter *catalog.Tool) []string {
	var names []string
	for _, a := range tool.Detail().Args {
		isSame := func(other catalog.Arg) bool {
			return other.In == catalog.Header && strings.EqualFold(other.Wire, a.Wire)
		}
		if a.In == catalog.Header && slices.ContainsFunc(starter.Detail().Args, isSame) {
			names = append(names, a.Name)
		}
	}
	return names
}

// hasArguments checks that the names are all that a call of the tool needs.
func hasArguments(tool *catalog.Tool, names []string) error {
	detail := tool.Detail()
	for _, name := range names {
		known := slices.ContainsFunc(detail.Args, func(a catalog.Arg) bool { return a.Name == name })
		if !known && name != "_fields" && name != "_content_type" && (detail.Body == nil || !detail.Body.Open) {
			return fmt.Errorf("%s has no argument %q", tool.Name, name)
		}
	}
	for _, a := range detail.Args {
		if a.Required && !slices.Contains(names, a.Name) && (a.In != catalog.BodyField || detail.Body.Required) {
			return fmt.Errorf("%s requires the argument %q", tool.Name, a.Name)
		}
	}
	return nil
}

func (p promptExtension) check() error {
	if p.Text == "" {
		return errors.New("it has no text")
	}
	seen := map[string]bool{}
	for _, a := range p.Arguments {
		if seen[a.Name] {
			return fmt.Errorf("two arguments are named %q", a.Name)
		}
		if seen[a.Name] = true; a.Name == "" || !strings.Contains(p.Text, "{"+a.Name+"}") {
			return fmt.Errorf("the text has no {%s} for the argument %q", a.Name, a.Name)
		}
	}
	return nil
}
