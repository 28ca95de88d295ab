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
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

const maxFileSize = 128 << 20

var errFileTooLarge = fmt.Errorf("an upload is limited to %d MiB", maxFileSize>>20)

type file struct {
	name, mediaType string
	data            []byte
}

// readFile reads a file argument: its text, or an object that says where the
// content is. A bare string is never taken for a path.
func readFile(v gjson.Result, files *os.Root) (file, error) {
	if !v.IsObject() {
		return file{data: []byte(text(v))}, nil
	}
	var f file
	var err error
	sources := 0
	for key, value := range v.ForEach {
		switch sources++; key.Str {
		case "text":
			f.data = []byte(text(value))
		case "base64":
			f.data, err = base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "").Replace(text(value)))
		case "path":
			f.data, err = readLocal(value.Str, files)
			f.name = cmp.Or(f.name, filepath.Base(value.Str))
		case "filename":
			f.name, sources = value.Str, sources-1
		case "content_type":
			f.mediaType, sources = value.Str, sources-1
			if _, _, err = mime.ParseMediaType(value.Str); strings.ContainsAny(value.Str, "\r\n") {
				err = errors.New("it holds a line break")
			}
		default:
			err = errors.New("unknown key; a file has base64, text or path, and may have filename and content_type")
		}
		if err != nil {
			return f, fmt.Errorf("%s: %w", key.Str, err)
		}
	}
	if sources != 1 {
		return f, errors.New("a file needs exactly one of base64, text and path")
	}
	return f, nil
}

func readLocal(path string, files *os.Root) ([]byte, error) {
	if files == nil {
		return nil, errors.New("local files are off: give the content as base64 or text, or start the bridge with --files DIR")
	}
	if relative, err := filepath.Rel(files.Name(), path); err == nil && filepath.IsAbs(path) {
		path = relative
	}
	info, err := files.Stat(path)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%q cannot be read inside %s: %w", path, files.Name(), e.Err)
	}
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not a plain file", path)
	case info.Size() > maxFileSize:
		return nil, errFileTooLarge
	}
	return files.ReadFile(path)
}

// concrete returns a declared media type unless it is a list or a range.
func concrete(declared string) string {
	if strings.ContainsAny(declared, "*,\r\n") {
		return ""
	}
	return declared
}

// typeOr returns the file's media type: the caller's, else the declared one,
// else what its name or content shows.
func (f file) typeOr(declared string) string {
	return cmp.Or(f.mediaType, concrete(declared), mime.TypeByExtension(filepath.Ext(f.name)), http.DetectContentType(f.data))
}
