package setup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonFormat is JSON with comments and trailing commas.
type jsonFormat struct{}

// parseJSON returns text with an empty object added if it held only white space and comments.
func parseJSON(text string) (string, hujson.Value, error) {
	root, err := hujson.Parse([]byte(text + "\n")) // a last comment needs its line ending
	// With bare CRs for line endings, a first comment would seem to fill the file.
	if err != nil && strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		filled := endLine(text) + "{}" + newline(text)
		if root, err := hujson.Parse([]byte(filled)); err == nil {
			return filled, root, nil
		}
	}
	return text, root, err
}

func (jsonFormat) decode(text string) (any, *syntaxError) {
	_, root, err := parseJSON(text)
	if err == nil {
		return decodeJSON(root), nil
	}
	// The position comes only as text: "hujson: line 3, column 7: cause".
	position, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: line "), ": ")
	number, _, _ := strings.Cut(position, ",")
	line, _ := strconv.Atoi(number)
	if strings.HasPrefix(cause, "invalid literal") { // followed by the literal, which may be a secret
		cause = "a value lacks a quote or has a bad escape"
	}
	lastLine := 1 + strings.Count(strings.TrimSuffix(text, "\n"), "\n")
	return nil, &syntaxError{min(line, lastLine), "invalid JSON: " + cause}
}

func decodeJSON(v hujson.Value) any {
	switch v := v.Value.(type) {
	case *hujson.Object:
		members := make(object, len(v.Members))
		for _, m := range v.Members {
			members[memberName(m)] = decodeJSON(m.Value)
		}
		return members
	case *hujson.Array:
		items := make(array, len(v.Elements))
		for i, item := range v.Elements {
			items[i] = decodeJSON(item)
		}
		return items
	case hujson.Literal:
		switch v.Kind() {
		case '"':
			return v.String()
		case 't', 'f':
			return v.Bool()
		case '0':
			if n, err := strconv.ParseInt(string(v), 10, 64); err == nil {
				return n
			}
			return v.Float()
		}
	}
	return null{}
}

func memberName(m hujson.ObjectMember) string {
	name, _ := m.Name.Value.(hujson.Literal)
	return name.String()
}

// jsonItem is a member of an object or an element of an array.
type jsonItem struct {
	step  any
	start int // of the name, if it has one
	value hujson.Value
}

func jsonItems(v hujson.Value) (items []jsonItem) {
	switch v := v.Value.(type) {
	case *hujson.Object:
		for _, m := range v.Members {
			items = append(items, jsonItem{memberName(m), m.Name.StartOffset, m.Value})
		}
	case *hujson.Array:
		for i, item := range v.Elements {
			items = append(items, jsonItem{i, item.StartOffset, item})
		}
	}
	return items
}

// comma returns the offset of the comma that follows the item.
func (item jsonItem) comma(text string) (offset int, found bool) {
	offset = item.value.EndOffset + len(item.value.AfterExtra)
	return offset, text[offset] == ','
}

// findItem picks the last of duplicate names, as the clients do.
func findItem(items []jsonItem, step any) int {
	for i, item := range slices.Backward(items) {
		if item.step == step {
			return i
		}
	}
	return -1
}

// descend follows the path as far as it exists.
func descend(v hujson.Value, at keyPath) (_ hujson.Value, missing keyPath) {
	for ; len(at) > 0; at = at[1:] {
		items := jsonItems(v)
		i := findItem(items, at[0])
		if i < 0 {
			break
		}
		v = items[i].value
	}
	return v, at
}

func (jsonFormat) offset(text string, at keyPath) int {
	_, root, _ := parseJSON(text)
	v, _ := descend(root, at)
	return min(v.StartOffset, len(text))
}

func (jsonFormat) set(text string, at keyPath, value any) (string, error) {
	text, root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	v, missing := descend(root, at)
	if len(missing) == 0 {
		return splice(text, v.StartOffset, v.EndOffset, encodeJSON(value)), nil
	}
	return layoutOf(text, root).insert(text, v, missing, encodeJSON(value)), nil
}

func encodeJSON(value any) string {
	switch v := value.(type) {
	case string:
		return string(hujson.String(v))
	case array:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = encodeJSON(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(value)
}

func (f jsonFormat) remove(text string, at keyPath) string {
	_, root, _ := parseJSON(text)
	parent, _ := descend(root, at.parent())
	items := jsonItems(parent)
	// One pass for each duplicate of the name, or an earlier one would come to light.
	step := at[len(at)-1]
	i := findItem(items, step)
	if i < 0 {
		return text
	}
	text = cutItem(text, parent, items, i)
	if findItem(items[:i], step) >= 0 {
		return f.remove(text, at)
	}
	return text
}
