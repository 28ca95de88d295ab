package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// schemes words each declared scheme by how it is sent, as its name means
// nothing on the wire. The bearer token that the compiler assumes is left out.
type schemes map[string]string

func schemesOf(cat *catalog.Catalog) schemes {
	words, declared := schemes{}, gjson.GetBytes(cat.Document(), "components.securitySchemes").Map()
	for _, s := range cat.Schemes {
		if declared[s.Name].Exists() {
			words[s.Name] = cmp.Or(strings.ToLower(s.Prefix), string(s.In)+" "+wireName(s.In, s.Key))
		}
	}
	return words
}

// ways lists the sets of credentials with which a tool can be called.
func (s schemes) ways(t *catalog.Tool) [][]string {
	var ways [][]string
	for _, names := range t.Detail().Security {
		var way []string
		for _, name := range names {
			if s[name] != "" {
				way = append(way, s[name])
			}
		}
		slices.Sort(way)
		ways = append(ways, way)
	}
	if ways == nil {
		return [][]string{nil}
	}
	slices.SortFunc(ways, slices.Compare)
	return slices.CompactFunc(ways, slices.Equal)
}

// compareCredentials counts as breaking a way that is no longer enough.
func compareCredentials(tool string, was, is [][]string) []Change {
	if slices.EqualFunc(was, is, slices.Equal) {
		return nil
	}
	lost := slices.ContainsFunc(was, func(have []string) bool {
		return !slices.ContainsFunc(is, func(need []string) bool {
			return !slices.ContainsFunc(need, func(credential string) bool { return !slices.Contains(have, credential) })
		})
	})
	return []Change{{Breaking: lost, Kind: CredentialChanged, Tool: tool, Message: fmt.Sprintf("the credential was %s and is now %s", either(was), either(is))}}
}

func either(ways [][]string) string {
	var words []string
	for _, way := range ways {
		words = append(words, cmp.Or(strings.Join(way, " with "), "none"))
	}
	return strings.Join(words, " or ")
}
