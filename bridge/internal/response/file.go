package response

import (
	"bytes"
	"cmp"
	"mime"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/call"
)

// isFile reports whether the answer itself, or the document, calls it a file.
func (a reader) isFile(fileTypes []string) bool {
	header := a.Header.Get("Content-Disposition")
	if header != "" {
		disposition, parameters, _ := mime.ParseMediaType(header)
		// Spring names ordinary JSON f.txt, to keep browsers from running it.
		isNamed := parameters["filename"] != "" && parameters["filename"] != "f.txt"
		if isNamed || disposition == "attachment" || strings.HasPrefix(header, "attachment") {
			return true
		}
	}
	return slices.ContainsFunc(fileTypes, func(pattern string) bool {
		matches, _ := path.Match(pattern, cmp.Or(a.MediaType, "application/octet-stream"))
		return matches
	})
}

// takeFile keeps every byte: in Body if they are UTF-8 text, and else in Data.
func (a reader) takeFile(data []byte) {
	a.File = true
	switch {
	case len(data) == 0:
		a.Form = call.Text
		a.Notef("The file is empty.")
	case a.identify(data) == call.Binary:
		a.Form, a.Data = call.Binary, bytes.Clone(data)
	case utf8.Valid(data) && bytes.IndexByte(data, 0) < 0:
		a.Form, a.Body = call.Text, string(data)
	default:
		a.Data = bytes.Clone(data)
		a.Form, a.Body = call.Text, string(a.decode(data))
		a.File = false
		a.Notef("The text is converted to UTF-8, so its bytes differ from the file's.")
	}
}
