package setup

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// format edits the text of one syntax. All but decode are given text that decodes.
type format interface {
	decode(text string) (any, *syntaxError)
	// set creates what is missing on the way to the path.
	set(text string, at keyPath, value any) (string, error)
	remove(text string, at keyPath) string
	// offset is where the value at the path is written.
	offset(text string, at keyPath) int
}

type syntaxError struct {
	line  int
	cause string
}

const byteOrderMark = "\uFEFF"

// document is a file being edited. After the first error, which it keeps, edits do nothing.
type document struct {
	path    string
	private bool
	format  format
	source  string // as read
	text    string // as edited, without a byte order mark
	root    any    // text, decoded
	err     error
}

func open(t Target, l location, f format) (*document, error) {
	path, err := l.resolve(t)
	if err != nil {
		return nil, err
	}
	source, err := readFile(path)
	if err != nil {
		return nil, err
	}
	d := parse(path, source, f)
	d.private = t.User
	return d, d.err
}

func parse(path, source string, f format) *document {
	d := &document{path: path, format: f, source: source, text: strings.TrimPrefix(source, byteOrderMark)}
	number := 0
	for line := range strings.Lines(d.text) {
		if number++; !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			d.refuse(number, "not UTF-8 text; save the file as UTF-8")
			return d
		}
	}
	var bad *syntaxError
	if d.root, bad = f.decode(d.text); bad != nil {
		d.refuse(bad.line, bad.cause)
	}
	return d
}

func (d *document) refuse(line int, cause string) {
	d.err = fmt.Errorf("%s:%d: %s", d.path, line, cause)
}

// refuseAt names the line in the file as it is on disk, which earlier edits may have moved.
func (d *document) refuseAt(at keyPath, problem string) {
	text := strings.TrimPrefix(d.source, byteOrderMark)
	d.refuse(1+strings.Count(text[:d.format.offset(text, at)], "\n"), at.String()+" "+problem)
}

// get returns the value at the path, or the zero value if there is none. A value of another type,
// there or on the way, is the document's error.
func get[T any](d *document, at keyPath) T {
	var want T
	if d.err != nil {
		return want
	}
	value := d.root
	if len(at) > 0 {
		switch step := at[len(at)-1].(type) {
		case string:
			value = get[object](d, at.parent())[step]
		case int:
			if items := get[array](d, at.parent()); step < len(items) {
				value = items[step]
			} else {
				value = nil
			}
		}
	}
	got, ok := value.(T)
	if !ok && value != nil {
		d.refuseAt(at, fmt.Sprintf("must be %s, not %s", kindOf(want), kindOf(value)))
	}
	return got
}

func (d *document) set(at keyPath, value any) {
	if old := get[any](d, at); d.err != nil || same(old, value) {
		return
	}
	text, err := d.format.set(d.text, at, value)
	if err != nil {
		d.refuseAt(at, err.Error())
		return
	}
	d.accept(text, at, value)
}

func (d *document) remove(at keyPath) {
	if get[any](d, at) != nil {
		d.accept(d.format.remove(d.text, at), at, nil)
	}
}

// accept takes the edited text only if it reads as the old one with that one value changed.
func (d *document) accept(text string, at keyPath, value any) {
	root, bad := d.format.decode(text)
	if bad != nil || !same(root, with(d.root, at, value)) {
		d.refuseAt(at, "is written in a form that setup cannot edit safely; delete it and run setup again")
		return
	}
	d.text, d.root = text, root
}

// preview returns what the edit makes of an empty file.
func (d *document) preview(edit func(*document)) string {
	blank := parse(d.path, "", d.format)
	edit(blank)
	return blank.text
}

// plan tries the edit, which Apply makes again.
func (d *document) plan(edit func(*document), preview string) (Change, error) {
	edit(d)
	if d.err != nil {
		return Change{}, d.err
	}
	return Change{
		Path:    d.path,
		changed: d.edited() != d.source,
		preview: preview,
		private: d.private,
		format:  d.format,
		edit:    edit,
	}, nil
}

func (d *document) planRemoval(edit func(*document), what string) (Change, error) {
	change, err := d.plan(edit, "")
	if change.Changed() {
		change.preview = "remove " + what + "\n"
	}
	return change, err
}

// edited returns the text to write, with the byte order mark that the file had.
func (d *document) edited() string {
	if strings.HasPrefix(d.source, byteOrderMark) {
		return byteOrderMark + d.text
	}
	return d.text
}
