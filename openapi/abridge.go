package openapi

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
)

func isFiller(word string) bool {
	switch word {
	case "a", "an", "the", "for", "of", "in", "on", "to", "from", "by", "with", "and", "or", "using":
		return true
	}
	return false
}

// isVerb counts "collection", which tells deleting all from deleting one.
func isVerb(word string) bool {
	switch word {
	case "get", "list", "head", "post", "put", "patch", "delete", "create", "update", "add", "remove", "set",
		"check", "describe", "enable", "disable", "start", "stop", "cancel", "search", "read", "replace", "watch", "collection":
		return true
	}
	return false
}

// maxWords bounds the work that an absurd name can ask for.
const maxWords = 40

// abridge shortens a snake_case name by whole words, the least telling first.
// The first word always stays, so that a filter such as delete_* can be trusted.
// It depends on the operation's own method and path alone, so that no other
// change to the document renames the tool.
func abridge(name string, op spec.Operation, room int) string {
	if len(name) <= room {
		return name
	}
	// FastAPI appends the path and the method to the function's name.
	if strings.HasSuffix(name, strings.ToLower(op.Method)) {
		name = cmp.Or(strings.TrimSuffix(name, "_"+snake(op.Path+" "+op.Method)), name)
	}
	words := strings.Split(name, "_")
	words = slices.Delete(words, 1, max(1, len(words)-maxWords))
	size := len(strings.Join(words, "_"))
	drop := func(idle func(i int) bool) {
		for i := 1; i < len(words) && size > room; i++ {
			if idle(i) {
				size -= len(words[i]) + 1
				words = slices.Delete(words, i, i+1)
				i--
			}
		}
	}
	drop(func(i int) bool { return isFiller(words[i]) })
	for i := 1; i < len(words) && size > room; i++ {
		short := abbreviate(words[i])
		words[i], size = short, size-len(words[i])+len(short)
	}
	drop(func(i int) bool { return !isVerb(words[i]) && holds(words[i+1:], words[i]) })
	// Names run from the general to the particular, as paths do.
	subject := strings.Split(snake(lastSegment(op.Path)), "_")
	for i, word := range subject {
		subject[i] = abbreviate(word)
	}
	drop(func(i int) bool { return i < len(words)-1 && !isVerb(words[i]) && !holds(subject, words[i]) })
	drop(func(i int) bool { return i < len(words)-1 && !isVerb(words[i]) })
	drop(func(int) bool { return true })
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
	word = strings.TrimSuffix(word, "s")
	return slices.ContainsFunc(words, func(other string) bool {
		return len(other) <= len(word)+1 && strings.HasPrefix(other, word) && (len(other) == len(word) || other[len(word)] == 's')
	})
}

// lastSegment returns the last part of a path that is not a variable.
func lastSegment(template string) string {
	rest, _ := catalog.SplitPath(template)
	for {
		before, last := path.Split(strings.TrimRight(rest, "/"))
		if last = catalog.Expand(last, func(string) string { return "" }); last != "" || before == "" {
			return last
		}
		rest = before
	}
}
