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

	before, after string
	preview       string
	private       bool
}

// Changed reports whether Apply has anything to write.
func (c Change) Changed() bool { return c.before != c.after }

// Preview shows our entry as it would stand in a new file, or says what is removed, in whole lines.
// It quotes nothing from the file, which may hold secrets.
func (c Change) Preview() string { return c.preview }

// Apply replaces the file in one step, keeping its mode and any link to it. It refuses if the file has changed
// since the plan: Claude Code rewrites its own while it runs.
func (c Change) Apply() error {
	if !c.Changed() {
		return nil
	}
	now, err := readFile(c.Path)
	if err != nil {
		return err
	}
	if now != c.before {
		return fmt.Errorf("%s was changed by another program meanwhile: run setup again", c.Path)
	}
	if err := c.write(); err != nil {
		return fmt.Errorf("writing %s: %w", c.Path, err)
	}
	return nil
}

func (c Change) write() error {
	dirMode, fileMode := fs.FileMode(0o755), fs.FileMode(0o644)
	if c.private {
		dirMode, fileMode = 0o700, 0o600
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), dirMode); err != nil {
		return err
	}
	path := c.Path
	if _, err := os.Lstat(path); err == nil {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return fmt.Errorf("it is a broken link: %w", err)
		}
	}
	return replace(path, c.after, fileMode)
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
