package search

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Sizes in bytes. The input schema gets what the rest leaves of the budget.
const (
	budget         = 5900
	maxDescription = 1500
	maxOutline     = 1800
	maxPart        = 1000
)

// Describe is the text of describe_tool. With no part it covers the whole
// tool; "input.a.b" or "response.a.b" opens one part in depth.
func Describe(t *catalog.Tool, part string) (string, error) {
	if part = strings.TrimSpace(part); part != "" {
		return describePart(t, part)
	}
	detail := t.Detail()
	text := heading(t) + "\nUse " + caller(t) + "."
	if t.Deprecated {
		text += " Deprecated."
	}
	if detail.Description != "" {
		text += "\n" + clip.Within(detail.Description, maxDescription)
	}
	text += contentTypes(detail.Body)
	var hints []string
	if len(detail.Description) > maxDescription {
		hints = append(hints, `"description"`)
	}
	response := ""
	if output := t.Shapes().Output; output != nil {
		root := jsonschema.Parse(output)
		fields, whole := outline(root, maxOutline)
		response = "\nResponse: " + fields
		if !whole {
			hints = append(hints, example(root, tree.Path{tree.Key("response")}))
		}
	}
	input, room := string(detail.Input), budget-len(text)-len(response)
	// The published schema of a large input may already be a summary.
	if len(input) > room || len(t.Shapes().Input) > budget {
		input, _ = schemaText(jsonschema.Parse(detail.Input), room)
		hints = append(hints, example(jsonschema.Parse(t.Shapes().Input), tree.Path{tree.Key("input")}))
	}
	return text + "\nInput: " + input + response + hint(hints...), nil
}

func contentTypes(body *catalog.Body) string {
	types := body.MediaTypes()
	isRange := func(mediaType string) bool { return strings.Contains(mediaType, "*") }
	if len(slices.DeleteFunc(slices.Clone(types), isRange)) < 2 {
		return ""
	}
	return "\nThe value decides the body's type, or _content_type does: " + joinWithin(types, maxPart)
}

func hint(parts ...string) string {
	if len(parts) == 0 {
		return ""
	}
	return "\nShortened (…). For more, pass a part such as " + strings.Join(parts, " or ") + "."
}

// example quotes a part worth opening under s: the field with the most in it.
func example(s *jsonschema.Schema, part tree.Path) string {
	best, most := part, -1
	for _, field := range s.Fields() {
		k := sketch{limit: budget}
		k.names(field.Schema, 3)
		if k.Len() <= most {
			continue
		}
		step := tree.Key(field.Name)
		if field.Name == jsonschema.AnyField {
			step = tree.Step{Kind: tree.AnyKey}
		}
		best = append(slices.Clip(part), step)
		most = k.Len()
	}
	return strconv.Quote(best.String())
}

func describePart(t *catalog.Tool, part string) (string, error) {
	if part == "description" {
		return t.Detail().Description, nil
	}
	path, err := tree.ParsePath(clip.Within(part, maxPart))
	if err != nil {
		return "", err
	}
	source, render := t.Shapes().Input, schemaText
	switch {
	case len(path) == 0 || path[0].Key != "input" && path[0].Key != "response":
		return "", fmt.Errorf("no part %q: a part begins with input, response or description", clip.Within(part, maxSummary))
	case path[0].Key == "response" && t.Shapes().Output == nil:
		return "", fmt.Errorf("the document describes no JSON response for %s", t.Name)
	case path[0].Key == "response":
		source, render = t.Shapes().Output, outline
	}
	finding := jsonschema.Parse(source).Find(path[1:])
	if finding.Verdict != jsonschema.Declared {
		return "", missingPart(path, finding)
	}
	text, whole := render(finding.Schema, budget)
	if !whole {
		text += hint(example(finding.Schema, path))
	}
	return t.Name + " " + path.String() + ": " + text, nil
}

func missingPart(path tree.Path, finding jsonschema.Finding) error {
	reached := path[:len(path)-len(finding.Rest)]
	if finding.Keys == nil {
		return fmt.Errorf("%s has no fields to open", reached)
	}
	name := clip.Within(finding.Rest[0].Key, maxSummary)
	return fmt.Errorf("%s has no field %q; it has %s", reached, name, fieldList(finding.Schema, budget/2))
}
