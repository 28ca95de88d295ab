package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
)

var (
	fillers = []string{"a", "an", "the", "for", "of", "in", "on", "to", "from", "by", "with", "and", "or", "using"}
	verbs   = []string{
		"get", "list", "head", "post", "put", "patch", "delete", "create", "update", "add", "remove", "set",
		"check", "describe", "enable", "disable", "start", "stop", "cancel", "search",
	}
)

// maxWords bounds the work that an absurd name can ask for.
const maxWords = 40

// abridge shortens a snake_case name by whole words, the least telling first.
// It depends on the operation's own method and path alone, so that no other
// change to the document renames the tool.
func abridge(name string, op spec.Operation, room int) string {
	if len(name) <= room {
		return name
	}
	// FastAPI appends the path and the method to the function's name.
	name = cmp.Or(strings.TrimSuffix(name, "_"+snake(op.Path+" "+op.Method)), name)
	words := strings.Split(name, "_")
	words = words[max(0, len(words)-maxWords):]
	fits := func() bool { return len(strings.Join(words, "_")) <= room }
	drop := func(idle func(i int) bool) {
		for i := 0; i < len(words) && len(words) > 1 && !fits(); i++ {
			if idle(i) {
				words = slices.Delete(words, i, i+1)
				i--
			}
		}
	}
	drop(func(i int) bool { return slices.Contains(fillers, words[i]) })
	for i := 0; i < len(words) && !fits(); i++ {
		words[i] = abbreviate(words[i])
	}
	drop(func(i int) bool { return !slices.Contains(verbs, words[i]) && holds(words[i+1:], words[i]) })
	// Names run from the general to the particular, as paths do.
	subject := strings.Split(snake(lastSegment(op.Path)), "_")
	drop(func(i int) bool {
		return i < len(words)-1 && !slices.Contains(verbs, words[i]) && !holds(subject, words[i])
	})
	drop(func(i int) bool { return i > 0 })
	return strings.Join(words, "_")
}

func abbreviate(word string) string {
	switch word {
	case "organization":
		return "org"
	case "organizations":
		return "orgs"
	case "repository":
		return "repo"
	case "repositories":
		return "repos"
	case "authenticated":
		return "auth"
	case "configuration":
		return "config"
	}
	return word
}

// holds takes a word's singular and plural as one.
func holds(words []string, word string) bool {
	return slices.ContainsFunc(words, func(other string) bool {
		return strings.TrimSuffix(abbreviate(other), "s") == strings.TrimSuffix(word, "s")
	})
}

// lastSegment returns the last part of a path that is not a variable.
func lastSegment(template string) string {
	path, _ := catalog.SplitPath(template)
	path = strings.TrimRight(catalog.Expand(path, func(string) string { return "" }), "/")
	return path[strings.LastIndexByte(path, '/')+1:]
}
