package paging

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/words"
)

// plainName folds a parameter's name, without a prefix that only groups it, as in
// pagination.limit or searchCriteria[currentPage].
func plainName(wire string) string {
	all := words.Split(wire)
	for i := 1; i < len(all) && groupWords[strings.ToLower(all[i-1])]; i++ {
		rest := fold(strings.Join(all[i:], ""))
		if pageNames[rest] || offsetNames[rest] || sizeNames[rest] || cursorNames[rest] {
			return rest
		}
	}
	return fold(wire)
}

// classify returns no kind for a parameter that has nothing to do with paging.
func classify(c *Parameter, hasSize bool) Kind {
	if c.takes("boolean") {
		return ""
	}
	if c.In == catalog.Path {
		return kindInPath(c)
	}
	kind := cmp.Or(kindByName(c), kindByContext(c, hasSize), kindByDescription(c))
	if kind == "" && positionWords.hasWordOf(c.Wire) {
		return loose
	}
	return kind
}

// kindInPath is strict, since a wrong guess would walk from one resource to the next,
// as from /issues/1/comments to /issues/2/comments.
func kindInPath(c *Parameter) Kind {
	if !c.isNumeric() && !c.speaksOfPaging() {
		return ""
	}
	kind := kindByName(c)
	if kind == Cursor || kind == LastKey {
		return ""
	}
	return kind
}

func kindByName(c *Parameter) Kind {
	description := strings.ToLower(c.description())
	isOpaque := !c.isNumeric() && containsAny(description, "token", "cursor", "opaque")
	switch {
	case cursorNames[c.name], isOpaque && (pageNames[c.name] || offsetNames[c.name]):
		return Cursor
	case lastKeyNames[c.name] && !c.isTime():
		return LastKey
	case !c.mayCount():
		return ""
	case pageNames[c.name]:
		return PageNumber
	case offsetNames[c.name] && countsPages(description):
		return PageNumber
	case offsetNames[c.name] && !c.isTime():
		return Offset
	case c.name == "first" && containsAny(description, "offset", "first result", "index"):
		return Offset
	case sizeNames[c.name]:
		return size
	}
	return ""
}

// countsPages reports the description of a page number that is named like an offset.
func countsPages(description string) bool {
	opening := description[:min(len(description), 40)]
	return containsAny(opening, "page number", "page index", "number of pages", "pages to skip")
}

// kindByContext judges the names that mean other things too.
func kindByContext(c *Parameter, hasSize bool) Kind {
	isDoubtful := doubtfulPages[c.name] || doubtfulOffsets[c.name] || doubtfulCursors[c.name]
	if !isDoubtful || c.isTime() {
		return ""
	}
	description := strings.ToLower(c.description())
	isNumber := c.isNumeric() || c.mayCount() && containsAny(description, "offset", "index", "skip", "number", "how many")
	isMeant := c.speaksOfPaging() || hasSize && isNumber
	namesID := strings.Contains(" "+description, " id ") || strings.Contains(description, " id.")
	switch {
	case doubtfulPages[c.name] && isMeant, doubtfulOffsets[c.name] && isNumber && countsPages(description):
		return PageNumber
	case (c.name == "after" || c.name == "since") && namesID:
		return LastKey
	case doubtfulOffsets[c.name] && isMeant && isNumber && !namesID:
		return Offset
	case doubtfulCursors[c.name] && c.speaksOfPaging(), hasSize && (c.name == "after" || c.name == "next"):
		return Cursor
	}
	return ""
}

// selfDescription matches how a paging parameter's description begins. Its groups are
// for a cursor, a page number, an offset and a size.
var selfDescription = sync.OnceValue(func() *regexp.Regexp {
	const things = `(?:results|records|items|entries|rows|elements|objects)`
	return regexp.MustCompile(`^(?:optional\W+)?(?:an? |the )?(?:` +
		`((?:opaque )?(?:pagination|paging|continuation|page) (?:token|cursor)|(?:token|cursor) [^.]{0,30}next (?:page|set))|` +
		`(page number|number of pages to skip|page of results)|` +
		`((?:pagination|paging) offset|(?:number of|how many) ` + things + ` (?:to|should be) skip|(?:index|offset) of the first (?:result|record|item))|` +
		`(page size|(?:max(?:imum)? )?(?:number of )?` + things + ` per page))`)
})

// kindByDescription judges a parameter whose name is the API's own.
func kindByDescription(c *Parameter) Kind {
	description := strings.ToLower(c.description())
	if !c.mayCount() || backwardWords.hasWordOf(c.Wire) || !containsAny(description, "pag", "skip", "first", "next", "continuation") {
		return ""
	}
	groups := selfDescription().FindStringSubmatch(description)
	for i, kind := range []Kind{Cursor, PageNumber, Offset, size} {
		if groups != nil && groups[i+1] != "" {
			return kind
		}
	}
	return ""
}
