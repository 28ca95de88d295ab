package paging

import (
	"net/http"
	"slices"
	"strings"
)

// NextLink returns the target of the Link header's next relation, or "".
func NextLink(header http.Header) string { return linkTarget(header, "next") }

// hasPageLinks reports a Link header that speaks of pages at all.
func hasPageLinks(header http.Header) bool {
	return slices.ContainsFunc([]string{"prev", "previous", "first", "last"}, func(relation string) bool {
		return linkTarget(header, relation) != ""
	})
}

func linkTarget(header http.Header, relation string) string {
	for _, line := range header["Link"] {
		// A target may hold commas and semicolons, but no angle bracket.
		for _, link := range strings.Split(line, "<")[1:] {
			target, parameters, _ := strings.Cut(link, ">")
			relations := strings.Fields(linkParameter(parameters, "rel"))
			// Some APIs always send a next link, and mark the one that leads to nothing.
			if slices.Contains(relations, relation) && linkParameter(parameters, "results") != "false" {
				return target
			}
		}
	}
	return ""
}

func linkParameter(parameters, name string) string {
	for parameter := range strings.SplitSeq(strings.ToLower(parameters), ";") {
		key, value, _ := strings.Cut(parameter, "=")
		if strings.TrimSpace(key) == name {
			return strings.Trim(value, "\"', \t")
		}
	}
	return ""
}
