package present

import (
	"errors"
	"io/fs"
	"mime"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
)

// maxName is below every file system's limit, with room for a number.
const maxName = 200

// save writes the answer's bytes to a new file and returns its path, or "" if
// there is no folder. The folder is opened anew, since it may have been replaced.
func (o *outcome) save() (string, error) {
	if o.Files == "" {
		return "", nil
	}
	folder, err := os.OpenRoot(o.Files)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	file, name, err := createNew(folder, o.fileName())
	if err != nil {
		return "", err
	}
	_, err = file.Write(o.answer.Data)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = folder.Remove(name)
		return "", err
	}
	return filepath.Join(o.Files, name), nil
}

// fileName is the API's name for the file, made harmless, or else the tool's.
func (o *outcome) fileName() string {
	_, parameters, _ := mime.ParseMediaType(o.answer.Header.Get("Content-Disposition"))
	name := path.Base(strings.ReplaceAll(parameters["filename"], `\`, "/"))
	name = strings.Map(harmless, name)
	// A leading dot would let the API plant a .env or the like.
	name = strings.Trim(name, "._ ")
	if name != "" && len(name) <= maxName {
		return name
	}
	extensions, _ := mime.ExtensionsByType(o.answer.MediaType)
	if len(extensions) == 0 {
		return o.call.Tool.Name + ".bin"
	}
	return o.call.Tool.Name + extensions[0]
}

func harmless(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_. ", r) {
		return r
	}
	return '_'
}

// createNew numbers the name until it is free, so that nothing is overwritten.
func createNew(folder *os.Root, name string) (*os.File, string, error) {
	extension := path.Ext(name)
	candidate := name
	for n := 2; ; n++ {
		file, err := folder.OpenFile(candidate, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return file, candidate, err
		}
		candidate = strings.TrimSuffix(name, extension) + "-" + strconv.Itoa(n) + extension
	}
}
