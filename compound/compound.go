// Package compound runs several tools as one.
package compound

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Call runs one part's tool and returns its whole result as JSON.
type Call func(ctx context.Context, part catalog.Part, arguments json.RawMessage) (string, error)

// An Outcome is one part's JSON result, or why it has none.
type Outcome struct {
	catalog.Part
	JSON string
	Err  error
}

// Outcomes are in the order of the parts.
type Outcomes []Outcome

// Run calls the parts, each as soon as those that it waits for are done.
func Run(ctx context.Context, parts []catalog.Part, arguments string, call Call) Outcomes {
	outcomes := make(Outcomes, len(parts))
	done := make([]chan struct{}, len(parts))
	var all sync.WaitGroup
	for i, part := range parts {
		done[i] = make(chan struct{})
		all.Go(func() {
			defer close(done[i])
			var earlier Outcomes
			for j, other := range parts[:i] {
				if part.Write || other.Write || slices.Contains(part.After, other.Key) {
					<-done[j]
					earlier = append(earlier, outcomes[j])
				}
			}
			outcomes[i].Part = part
			outcomes[i].JSON, outcomes[i].Err = run(ctx, part, arguments, earlier, call)
		})
	}
	all.Wait()
	return outcomes
}

func run(ctx context.Context, part catalog.Part, arguments string, earlier Outcomes, call Call) (string, error) {
	for _, o := range earlier {
		if o.Err != nil && (part.Write || slices.Contains(part.After, o.Key)) {
			return "", fmt.Errorf("not run, because %s failed", o.Key)
		}
	}
	filled, err := Arguments(part, arguments, earlier)
	if err != nil {
		return "", fmt.Errorf("not run: %w", err)
	}
	return call(ctx, part, filled)
}

// Arguments returns a part's arguments with their references filled in. One
// to an argument that was not given is left out.
func Arguments(part catalog.Part, arguments string, earlier Outcomes) (json.RawMessage, error) {
	var problems []error
	var fill func(template gjson.Result) string
	fill = func(template gjson.Result) string {
		source, path, _ := strings.Cut(template.Str, ".")
		switch {
		case template.Type == gjson.JSON:
			return fillMembers(template, fill)
		case strings.HasPrefix(source, "$$"):
			return quote(template.Str[1:])
		case source == "$args":
			return gjson.Get(arguments, path).Raw
		case source == "$parts":
			found := earlier.get(path)
			if found == "" {
				problems = append(problems, fmt.Errorf("nothing is at %s", template.Str))
			}
			return found
		}
		return template.Raw
	}
	filled := fill(gjson.ParseBytes(part.Arguments))
	return json.RawMessage(filled), errors.Join(problems...)
}

func fillMembers(template gjson.Result, fill func(gjson.Result) string) string {
	var members []string
	for key, value := range template.ForEach {
		if filled := fill(value); filled != "" && template.IsObject() {
			members = append(members, key.Raw+":"+filled)
		} else if filled != "" {
			members = append(members, filled)
		}
	}
	if template.IsObject() {
		return "{" + strings.Join(members, ",") + "}"
	}
	return "[" + strings.Join(members, ",") + "]"
}

func (all Outcomes) get(path string) string {
	key, rest, deeper := strings.Cut(path, ".")
	for _, o := range all {
		if o.Key == key && deeper {
			return gjson.Get(o.JSON, rest).Raw
		} else if o.Key == key {
			return o.JSON
		}
	}
	return ""
}

// JSON returns one object with each part's result, or error, under its key.
func (all Outcomes) JSON() string {
	members := make([]string, len(all))
	for i, o := range all {
		if o.Err != nil {
			o.JSON = `{"error":` + quote(o.Err.Error()) + "}"
		}
		members[i] = quote(o.Key) + ":" + o.JSON
	}
	return "{" + strings.Join(members, ",") + "}"
}

// Err returns the first failure if the whole has failed: a write did not
// succeed, or nothing did.
func (all Outcomes) Err() error {
	failed := slices.DeleteFunc(slices.Clone(all), func(o Outcome) bool { return o.Err == nil })
	if len(failed) == len(all) || slices.ContainsFunc(failed, func(o Outcome) bool { return o.Write }) {
		return failed[0].Err
	}
	return nil
}

func quote(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s)
	return string(quoted)
}
