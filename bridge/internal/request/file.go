package request

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const maxUpload = 128 << 20

var errUploadTooLarge = fmt.Errorf("an upload is limited to %d MiB", maxUpload>>20)

type file struct {
	name, mediaType string
	data            []byte
}

// readFile reads a file argument: its text, or an object that says where the
// content is. A bare string is never taken for a path.
func readFile(v gjson.Result, declared string, files string) (f file, err error) {
	source, content := "text", text(v)
	if v.IsObject() {
		if source, content, err = f.describe(v); err != nil {
			return f, err
		}
	}
	switch source {
	case "text":
		f.data = []byte(content)
	case "base64":
		if head, rest, ok := strings.Cut(content, ";base64,"); ok && strings.HasPrefix(head, "data:") {
			content = rest
		}
		f.data, err = base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "").Replace(content))
	case "path":
		f.data, err = readLocal(content, files)
		f.name = cmp.Or(f.name, filepath.Base(content))
	}
	if err != nil {
		return f, fmt.Errorf("%s: %w", source, err)
	}
	if f.mediaType == "" {
		f.mediaType = chooseType(declared, cmp.Or(mime.TypeByExtension(filepath.Ext(f.name)), http.DetectContentType(f.data)))
	}
	if source == "text" {
		f.data, err = inCharset(content, f.mediaType)
	}
	return f, err
}

func isSource(key string) bool { return key == "text" || key == "base64" || key == "path" }

func describesFile(v gjson.Result) bool {
	for key := range v.ForEach {
		if isSource(key.Str) {
			return true
		}
	}
	return false
}

// isFileObject reports an object that has a file's content and no foreign key.
func isFileObject(v gjson.Result) bool {
	if !v.IsObject() {
		return false
	}
	hasContent := false
	for key, value := range v.ForEach {
		isFileKey := isSource(key.Str) || key.Str == "filename" || key.Str == "content_type"
		if !isFileKey || value.Type == gjson.JSON {
			return false
		}
		hasContent = hasContent || isSource(key.Str)
	}
	return hasContent
}

// isNamedFile reports a value that is a file whatever its field's type.
func isNamedFile(v gjson.Result) bool { return isFileObject(v) && v.Get("filename").Str != "" }

// isFilePart reports whether one value of a multipart field is a file.
func isFilePart(v gjson.Result, e catalog.Encoding) bool {
	if e.File {
		return v.Type != gjson.Null && (!e.Mixed || describesFile(v))
	}
	return !e.Structured && isNamedFile(v)
}

// describe takes the name and type from a file's object, and returns the key
// that gives the content, with its value.
func (f *file) describe(v gjson.Result) (source, content string, err error) {
	sources := 0
	for key, value := range v.ForEach {
		switch {
		case value.Type == gjson.Null:
		case isSource(key.Str):
			source, content, sources = key.Str, text(value), sources+1
		case key.Str == "filename":
			f.name = text(value)
		case key.Str == "content_type":
			f.mediaType = text(value)
			if !isMediaType(f.mediaType) {
				return "", "", fmt.Errorf("content_type: %.80q is not a media type", f.mediaType)
			}
		default:
			return "", "", fmt.Errorf("%.80s: unknown key; a file has base64, text or path, and may have filename and content_type", key.Str)
		}
	}
	if sources != 1 {
		err = errors.New("a file needs exactly one of base64, text and path")
	}
	return source, content, err
}

// inCharset encodes text in the charset that its media type names.
func inCharset(text, mediaType string) ([]byte, error) {
	_, parameters, _ := mime.ParseMediaType(mediaType)
	charset := strings.ToLower(cmp.Or(parameters["charset"], "utf-8"))
	if charset == "utf-16" { // its byte order must be marked
		text = "\uFEFF" + text
	}
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		return []byte(text), nil // such as "binary"
	}
	data, err := encoding.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("a character cannot be written in %s", charset)
	}
	return data, nil
}

// readLocal opens the folder anew, since it may have been replaced.
func readLocal(name, folder string) ([]byte, error) {
	if folder == "" {
		return nil, catalog.SetFiles.Errorf("local files are off; give the content as base64 or text")
	}
	files, err := os.OpenRoot(folder)
	if err != nil {
		return nil, fmt.Errorf("the files folder: %w", err)
	}
	defer files.Close()
	if relative, err := filepath.Rel(files.Name(), name); err == nil && filepath.IsAbs(name) {
		name = relative
	}
	info, err := files.Stat(name)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%q cannot be read inside %s: %w", name, files.Name(), e.Err)
	}
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not a plain file", name)
	case info.Size() > maxUpload:
		return nil, errUploadTooLarge
	}
	return files.ReadFile(name)
}

// chooseType picks from a list of media types and ranges the one that the content
// seems to be, or else the first that is no range.
func chooseType(declared, seen string) string {
	bare, _, _ := strings.Cut(seen, ";")
	first := ""
	for offer := range strings.SplitSeq(declared, ",") {
		offer = strings.TrimSpace(offer)
		pattern, _, err := mime.ParseMediaType(offer)
		fits, _ := path.Match(pattern, bare)
		switch isRange := strings.Contains(pattern, "*"); {
		case err != nil, !strings.Contains(pattern, "/"), strings.ContainsAny(offer, "\r\n"):
		case fits && isRange:
			return seen
		case fits:
			return offer
		case !isRange:
			first = cmp.Or(first, offer)
		}
	}
	return cmp.Or(first, seen)
}
