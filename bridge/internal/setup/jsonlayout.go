package setup

import (
	"github.com/tailscale/hujson"
)

// layout is how a JSON file is spaced. Both fields are empty for a file on one line.
type layout struct {
	newline, unit string
}

func layoutOf(text string, root hujson.Value) layout {
	items := jsonItems(root)
	for _, item := range items {
		if indent, first := indentAt(text, item.start); first {
			return layout{newline(text), indent}
		}
	}
	if len(items) > 0 {
		return layout{}
	}
	return layout{newline(text), "  "}
}

// item writes the first step of the path, with the containers that lead on to the value.
func (l layout) item(at keyPath, value, indent string) string {
	name := ""
	if key, ok := at[0].(string); ok {
		name = encodeJSON(key) + ": "
	}
	if len(at) == 1 {
		return name + value
	}
	opening, closing := "{", "}"
	if _, ok := at[1].(int); ok {
		opening, closing = "[", "]"
	}
	inner := indent + l.unit
	return name + opening + l.newline + inner + l.item(at[1:], value, inner) + l.newline + indent + closing
}

// insert adds an item at the end of parent, spaced like the one before it.
func (l layout) insert(text string, parent hujson.Value, at keyPath, value string) string {
	items := jsonItems(parent)
	if len(items) == 0 {
		return l.insertFirst(text, parent, at, value)
	}
	last := items[len(items)-1]
	end := last.value.EndOffset
	indent, ownLine := indentAt(text, last.start)
	if !ownLine {
		return splice(text, end, end, ", "+layout{}.item(at, value, ""))
	}
	l.newline = newline(text)
	line := l.newline + indent + l.item(at, value, indent)
	i := contentEnd(text, parent)
	if _, trailing := last.comma(text); trailing {
		return splice(text, i, i, line+",")
	}
	return splice(text, end, i, ","+text[end:i]+line)
}

func (l layout) insertFirst(text string, parent hujson.Value, at keyPath, value string) string {
	if l.newline == "" {
		return splice(text, parent.StartOffset+1, parent.StartOffset+1, l.item(at, value, ""))
	}
	outer, _ := indentAt(text, parent.StartOffset)
	line := l.newline + outer + l.unit + l.item(at, value, outer+l.unit)
	i := contentEnd(text, parent)
	if i == parent.EndOffset-1 {
		line += l.newline + outer
	}
	return splice(text, i, i, line)
}

// contentEnd is the end of the last line with an item or comment of parent, or the closing bracket if that is sooner.
func contentEnd(text string, parent hujson.Value) int {
	closing := parent.EndOffset - 1
	return min(closing, lineEnd(text, skipBack(text, closing, whitespace)))
}

// cutItem takes out items[i] and one comma. The comments around it stay.
func cutItem(text string, parent hujson.Value, items []jsonItem, i int) string {
	start, end := items[i].start, items[i].value.EndOffset
	comma, followed := items[i].comma(text)
	closing := parent.EndOffset - 1
	if followed {
		text = splice(text, comma, comma+1, "")
		closing--
	}
	_, first := indentAt(text, start)
	switch after := skip(text, end, blanks); {
	case skipBack(text, start, whitespace) == parent.StartOffset+1 && skip(text, end, whitespace) == closing:
		start, end = parent.StartOffset+1, closing
	case first && after == lineEnd(text, end):
		// The line ending before it goes, as that is the one insert adds.
		start, end = lineEnd(text, skipBack(text, lineStart(text, start)-1, "\r")), after
	case first || i == 0:
		end = after
	default:
		start = skipBack(text, start, blanks)
	}
	text = splice(text, start, end, "")
	if !followed && i > 0 {
		comma, _ = items[i-1].comma(text)
		text = splice(text, comma, comma+1, "")
	}
	return text
}
