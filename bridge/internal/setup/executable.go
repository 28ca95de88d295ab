package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

// Executable returns the absolute path of this binary, unless the go command is going to delete it.
func Executable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("finding this program: %w", err)
	}
	if builtByGoRun(path) {
		return "", fmt.Errorf("%s is a temporary binary of `go run`, which a client would not find later: "+
			"install the program with `go install` or `go build`, and run setup from there", path)
	}
	return path, nil
}

// builtByGoRun knows the layouts of the work folder and of the build cache, wherever GOTMPDIR and GOCACHE put them.
func builtByGoRun(path string) bool {
	return regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{64}-d)/[^/]+$`).MatchString(filepath.ToSlash(path))
}
