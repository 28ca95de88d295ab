package search

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/clip"
)

// Sizes in bytes. The input schema gets what the rest leaves of the budget.
const (
	budget         = 5900
	maxDescription = 1500
	maxOutline     = 1800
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
	var hints []string
	if len(detail.Description) > maxDescription {
		hints = append(hints, `"description"`)
	}
	response := ""
	if output := t.Shapes().Output; output != nil {
		root := parseSchema(output)
		outline, whole := root.outline(maxOutline)
		response = "\nResponse: " + outline
		if !whole {
			hints = append(hints, root.example("response"))
		}
	}
	input, room := string(detail.Input), budget-len(text)-len(response)
	// The published schema of a large input may already be a summary.
	if len(input) > room || len(t.Shapes().Input) > budget {
		input, _ = parseSchema(detail.Input).json(room)
		hints = append(hints, parseSchema(t.Shapes().Input).example("input"))
	}
	return text + "\nInput: " + input + response + hint(hints...), nil
}

func hint(parts ...string) string {
	if len(parts) == 0 {
		return ""
	}
	return "\nShortened (…). For more, pass a part such as " + strings.Join(parts, " or ") + "."
}

// example quotes a part worth opening under s: the field with the most in it.
func (s *schema) example(part string) string {
	best, most := part, -1
	for _, f := range s.fields() {
		k := sketch{limit: budget}
		if k.names(f.schema, 3); k.Len() > most {
			best, most = part+"."+f.name, k.Len()
		}
	}
	return strconv.Quote(best)
}

func describePart(t *catalog.Tool, part string) (string, error) {
	steps := strings.FieldsFunc(strings.ReplaceAll(part, "[]", ""), func(r rune) bool { return r == '.' })
	var s *schema
	switch {
	case part == "description":
		return t.Detail().Description, nil
	case len(steps) == 0 || steps[0] != "input" && steps[0] != "response":
		return "", fmt.Errorf("no part %q: a part begins with input, response or description", clip.Within(part, maxSummary))
	case steps[0] == "input":
		s = parseSchema(t.Shapes().Input)
	case t.Shapes().Output == nil:
		return "", fmt.Errorf("the document describes no JSON response for %s", t.Name)
	default:
		s = parseSchema(t.Shapes().Output)
	}
	s, err := s.open(steps[0], steps[1:])
	if err != nil {
		return "", err
	}
	part = strings.Join(steps, ".")
	render := s.json
	if steps[0] == "response" {
		render = s.outline
	}
	text, whole := render(budget)
	if !whole {
		text += hint(s.example(part))
	}
	return t.Name + " " + part + ": " + text, nil
}
