package setup

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Change is a planned edit of one file. Nothing is written before Apply.
type Change struct {
	Path string

	changed bool
	preview string
	private bool
	format  format
	edit    func(*document)
}

// Changed reports whether Apply has anything to write.
func (c Change) Changed() bool { return c.changed }

// Preview shows our entry as it would stand in a new file, or says what is removed, in whole lines.
// It quotes nothing from the file, which may hold secrets.
func (c Change) Preview() string { return c.preview }

// Apply replaces the file in one step, keeping its mode and any link to it. It makes the edit again on the
// file as it is now, under a lock, so that what others have written since the plan stays.
func (c Change) Apply() error {
	if !c.Changed() {
		return nil
	}
	dirMode, fileMode := fs.FileMode(0o755), fs.FileMode(0o644)
	if c.private {
		dirMode, fileMode = 0o700, 0o600
	}
	path, err := prepare(c.Path, dirMode)
	if err != nil {
		return fmt.Errorf("writing %s: %w", c.Path, err)
	}
	lock := lockFor(path)
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking %s: %w", c.Path, err)
	}
	defer lock.Close()

	source, err := readFile(path)
	if err != nil {
		return err
	}
	doc := parse(c.Path, source, c.format)
	c.edit(doc)
	if doc.err != nil {
		return doc.err
	}
	if err := replace(path, doc.edited(), fileMode); err != nil {
		return fmt.Errorf("writing %s: %w", c.Path, err)
	}
	return nil
}

// prepare makes the file's folder, and returns the path that is to be replaced: that of a link's target.
func prepare(path string, dirMode fs.FileMode) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), dirMode); err != nil {
		return "", err
	}
	if _, err := os.Lstat(path); err != nil {
		return path, nil
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", fmt.Errorf("it is a broken link: %w", err)
	}
	return target, nil
}

// replace renames a finished file over the path. The mode is for a new file.
func replace(path, text string, mode fs.FileMode) error {
	old, _ := os.Stat(path)
	if old != nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(path+"."+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) // after the rename there is none
	_, err = file.WriteString(text)
	if old != nil {
		err = errors.Join(err, file.Chmod(mode)) // whatever the umask
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// readFile takes a missing file for an empty one.
func readFile(path string) (string, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	data, err := os.ReadFile(path)
	return string(data), err
}
