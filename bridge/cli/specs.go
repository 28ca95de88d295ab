package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// splitSpecs reads the documents that a variable names, with commas between them.
// A comma may also be part of a URL, or of the name of a file that exists.
func splitSpecs(text string) []string {
	if fileExists(text) {
		return []string{text}
	}
	var specs []string
	for piece := range strings.SplitSeq(text, ",") {
		last := len(specs) - 1
		location := strings.TrimSpace(piece)
		standsAlone := location == "" || catalog.IsURL(location) || fileExists(location)
		if last >= 0 && catalog.IsURL(specs[last]) && !standsAlone {
			specs[last] += "," + piece
		} else if location != "" {
			specs = append(specs, location)
		}
	}
	return specs
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// checkSpecs keeps an unset shell variable from serving a built-in API in a document's place.
func checkSpecs(specs []string) error {
	isEmpty := func(spec string) bool { return strings.TrimSpace(spec) == "" }
	if len(specs) == 0 || slices.ContainsFunc(specs, isEmpty) {
		return errors.New("--spec is empty: it takes a file or a URL")
	}
	return nil
}
