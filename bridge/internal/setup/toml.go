package setup

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlFormat sets only paths whose keys need no quotes.
type tomlFormat struct{}

func (tomlFormat) decode(text string) (any, *syntaxError) {
	root := object{}
	err := toml.Unmarshal([]byte(text), &root)
	if err == nil {
		return root, nil
	}
	line := 1
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = located.Position()
	}
	return nil, &syntaxError{line, "invalid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
}

// statement is a table's header, or a key with its value.
type statement struct {
	path       keyPath // from the top of the file
	scope      int     // how much of path the enclosing table supplies
	start, end int     // a header's cover only its key
	value      int     // where the value starts; 0 for a header
	inline     bool    // a member of an inline table
}

// statements lists those of text in order, an inline table before its members.
func statements(text string) (all []statement) {
	var add func(node *unstable.Node, table keyPath, inline bool)
	add = func(node *unstable.Node, table keyPath, inline bool) {
		s := readKey(node, table)
		s.inline = inline
		s.value = skip(text, s.end, blanks+"=")
		s.end = int(node.Raw.Offset + node.Raw.Length)
		all = append(all, s)
		if node.Value().Kind == unstable.InlineTable {
			for members := node.Value().Children(); members.Next(); {
				add(members.Node(), s.path, true)
			}
		}
	}
	var parser unstable.Parser
	var table keyPath
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			add(node, table, false)
		} else {
			header := readKey(node, nil)
			all, table = append(all, header), header.path
		}
	}
	return all
}

func readKey(node *unstable.Node, table keyPath) statement {
	s := statement{path: slices.Clone(table), scope: len(table)}
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		if len(s.path) == s.scope {
			s.start = int(part.Raw.Offset)
		}
		s.path = append(s.path, string(part.Data))
		s.end = int(part.Raw.Offset + part.Raw.Length)
	}
	return s
}

func (tomlFormat) offset(text string, at keyPath) int {
	for _, s := range statements(text) {
		if s.path.within(at) {
			return s.start
		}
	}
	return 0
}

func (tomlFormat) set(text string, at keyPath, value any) (string, error) {
	var encoded strings.Builder
	if err := toml.NewEncoder(&encoded).SetTablesInline(true).Encode(object{"v": value}); err != nil {
		return "", err
	}
	literal := strings.TrimSpace(strings.TrimPrefix(encoded.String(), "v = "))
	pair := func(scope int) string { return at[scope:].String() + " = " + literal }

	all, table, nl := statements(text), at.parent(), newline(text)
	for _, s := range all {
		if s.value > 0 && slices.Equal(s.path, at) {
			return splice(text, s.value, s.end, literal), nil
		}
	}
	// A new key goes after the last one of its table, however that table is written.
	for _, s := range slices.Backward(all) {
		indent, _ := indentAt(text, s.start)
		end := lineEnd(text, s.end)
		switch sibling := s.value > 0 && s.scope <= len(table) && s.path.within(table); {
		case s.value > 0 && table.within(s.path): // an inline table that holds no sibling
			i := s.value + 1
			if text[skip(text, i, whitespace)] == '}' {
				return splice(text, i, i, " "+pair(len(s.path))+" "), nil
			}
			return splice(text, i, i, " "+pair(len(s.path))+","), nil
		case sibling && s.inline:
			return splice(text, s.end, s.end, ", "+pair(s.scope)), nil
		case sibling:
			return splice(text, end, end, nl+indent+pair(s.scope)), nil
		case slices.Equal(s.path, table):
			return splice(text, end, end, nl+indent+pair(len(table))), nil
		}
	}
	if text != "" {
		text = endLine(text) + nl
	}
	return text + "[" + table.String() + "]" + nl + pair(len(table)) + nl, nil
}

func (tomlFormat) remove(text string, at keyPath) string {
	// Members go with their inline table; what is left does not overlap.
	all := slices.DeleteFunc(statements(text), func(s statement) bool {
		return s.inline && (s.scope >= len(at) || !s.path.within(at))
	})
	for i := len(all) - 1; i >= 0; i-- {
		last := all[i]
		switch {
		case last.inline:
			text = cutMember(text, last)
		case last.path.within(at):
			for i > 0 && !all[i-1].inline && all[i-1].path.within(at) {
				i--
			}
			text = cutLines(text, all[i], last)
		}
	}
	return text
}

// cutLines takes out a run of statements with the comments among them, and the blank line that set a table apart.
func cutLines(text string, first, last statement) string {
	start, end := lineStart(text, first.start), nextLine(text, last.end)
	if first.value == 0 && start > 0 && skip(text, end, blanks) == lineEnd(text, end) {
		if above := lineStart(text, start-1); strings.Trim(text[above:start], whitespace) == "" {
			start = above
		}
	}
	return splice(text, start, end, "")
}

// cutMember takes a member and one comma out of an inline table.
func cutMember(text string, s statement) string {
	if after := skip(text, s.end, whitespace); text[after] == ',' {
		return splice(text, s.start, skip(text, after+1, blanks), "")
	}
	return splice(text, skipBack(text, s.start, blanks+","), s.end, "")
}
