package response

import (
	"cmp"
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

// Save writes a binary answer to a new file and returns its path. The API's
// name for it is used, else the one given; nothing is overwritten.
func (a *Answer) Save(files *os.Root, fallback string) (string, error) {
	_, parameters, _ := mime.ParseMediaType(a.Header.Get("Content-Disposition"))
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_. ", r) {
			return r
		}
		return '_'
	}, path.Base(strings.ReplaceAll(parameters["filename"], `\`, "/")))
	// A leading dot would let the API plant a .env or the like.
	if name = strings.Trim(name, "._ "); name == "" || len(name) > 200 {
		extensions, _ := mime.ExtensionsByType(a.MediaType)
		name = fallback + cmp.Or(append(extensions, ".bin")...)
	}
	extension := path.Ext(name)
	for n, candidate := 2, name; ; n++ {
		f, err := files.OpenFile(candidate, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			candidate = strings.TrimSuffix(name, extension) + "-" + strconv.Itoa(n) + extension
			continue
		} else if err != nil {
			return "", err
		}
		_, err = f.Write(a.Data)
		if err = errors.Join(err, f.Close()); err != nil {
			_ = files.Remove(candidate)
		}
		return filepath.Join(files.Name(), candidate), err
	}
}
