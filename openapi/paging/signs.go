package paging

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Meaning is what a sign tells about the pages.
type Meaning byte

// The meanings. Next is a link or a cursor, More and Last are flags, Position and
// PageSize repeat the request, and Count is a number of items that may be the total.
const (
	unknown Meaning = iota
	Next
	More
	Last
	Total
	Count
	TotalPages
	Remaining
	Position
	PageSize
)

// A Sign is a header, or a field beside the items.
type Sign struct {
	Meaning Meaning
	// Header is the header's name, and empty for a field, which is at Path.
	Header string
	Path   tree.Path
	Value  *tree.Node

	// key is the name as it is spelt, and name is the folded one. Within an object
	// called next, both begin with that word.
	key, name string
}

func (s Sign) place() string { return s.Header + s.Path.String() }

// IsBlank reports the values with which APIs say that there is no next page.
func (s Sign) IsBlank() bool {
	if s.Value.Kind() >= tree.Array {
		return len(s.Value.Members())+len(s.Value.Items()) == 0
	}
	return slices.Contains([]string{"", "0", "-1", "false", "null"}, s.Value.Str())
}

type signs []Sign

// find returns the first sign with a meaning, or one with no value.
func (all signs) find(meaning Meaning) Sign {
	for _, s := range all {
		if s.Meaning == meaning {
			return s
		}
	}
	return Sign{}
}

func (all signs) number(meaning Meaning) (int, bool) { return wholeNumber(all.find(meaning).Value) }

// flag returns whether a flag says that more follows, and whether there is one.
func (all signs) flag() (more, stated bool) {
	for _, s := range all {
		if s.Meaning == More || s.Meaning == Last {
			isSet := s.Value.True() || s.Value.Str() == "1"
			return isSet == (s.Meaning == More), true
		}
	}
	return false, false
}

// readSigns lists what an answer has beside its items, with x-mcp's choices first.
func (p *Plan) readSigns(header http.Header, body *tree.Node, itemsPath tree.Path) signs {
	found := p.fieldSigns(body, nil, itemsPath, "")
	for _, name := range slices.Sorted(maps.Keys(header)) {
		folded := foldHeader(name)
		if folded != "link" && folded != "contentrange" {
			found = append(found, Sign{Header: name, Value: tree.Text(header.Get(name)), key: name, name: folded})
		}
	}
	for i := range found {
		found[i].Meaning = meaningOf(found[i])
	}
	// A range such as "items 0-24/319" ends with the total.
	unit, total, _ := strings.Cut(header.Get("Content-Range"), "/")
	if tree.IsNumber(total) && !strings.HasPrefix(unit, "bytes") {
		found = append(found, Sign{Meaning: Total, Header: "Content-Range", Value: tree.Raw(total)})
	}
	return append(p.configuredSigns(header, body), found...)
}

func (p *Plan) configuredSigns(header http.Header, body *tree.Node) signs {
	var found signs
	add := func(meaning Meaning, setting string) {
		if setting != "" {
			found = append(found, Sign{Meaning: meaning, Path: pathOf(setting), Value: body.At(pathOf(setting)), key: "next", name: "next"})
		}
	}
	add(Next, p.settings.Next)
	if name := p.settings.NextHeader; name != "" {
		found = append(found, Sign{Meaning: Next, Header: name, Value: tree.Text(header.Get(name)), key: "next", name: "next"})
	}
	add(More, p.settings.More)
	add(Total, p.settings.Total)
	// A flag that is missing says nothing, since its path may be wrong.
	return slices.DeleteFunc(found, func(s Sign) bool { return s.Meaning != Next && s.Value == nil })
}

// holdsCursor reports an object with a key that is named like the operation's cursor.
func (p *Plan) holdsCursor(object *tree.Node) bool {
	for _, parameter := range p.parameters {
		isNamed := func(m tree.Member) bool { return fold(m.Key) == parameter.name }
		if parameter.Kind == Cursor && slices.ContainsFunc(object.Members(), isNamed) {
			return true
		}
	}
	return false
}

// fieldSigns looks only into the objects that hold the items or describe the page.
func (p *Plan) fieldSigns(object *tree.Node, path, itemsPath tree.Path, prefix string) signs {
	var found, deeper signs
	for _, member := range object.Members() {
		key := prefix + member.Key
		s := Sign{Path: appendKey(path, member.Key), Value: member.Value, key: key, name: fold(key)}
		holdsItems := len(s.Path) <= len(itemsPath) && slices.Equal(s.Path, itemsPath[:len(s.Path)])
		if holdsItems && member.Value.Kind() == tree.Array {
			continue
		}
		found = append(found, s)
		switch {
		case len(s.Path) > maxDepth:
		case s.name == "links" || s.name == "link":
			deeper = append(deeper, listedLinks(s)...)
			deeper = append(deeper, p.fieldSigns(member.Value, s.Path, itemsPath, "")...)
		case s.name == "next" || s.name == "nextpage":
			deeper = append(deeper, p.fieldSigns(member.Value, s.Path, itemsPath, "next ")...)
		case holdsItems || envelopeNames[s.name] || containsAny(s.name, "paging", "pagina") || p.holdsCursor(s.Value):
			deeper = append(deeper, p.fieldSigns(member.Value, s.Path, itemsPath, "")...)
		}
	}
	return append(found, deeper...)
}

// listedLinks reads links that are written as [{"rel": "next", "href": ...}].
func listedLinks(links Sign) signs {
	var found signs
	for i, link := range links.Value.Items() {
		if link.Value.Get("rel").Str() != "next" && link.Value.Get("relation").Str() != "next" {
			continue
		}
		for _, member := range link.Value.Members() {
			if addressNames[member.Key] {
				path := append(slices.Clip(links.Path), tree.Index(i), tree.Key(member.Key))
				found = append(found, Sign{Path: path, Value: member.Value, key: "next link", name: "nextlink"})
			}
		}
	}
	return found
}

func meaningOf(s Sign) Meaning {
	_, isNumber := wholeNumber(s.Value)
	text := strings.ToLower(s.Value.Str())
	isFlag := text == "true" || text == "false"
	switch {
	case isFlag && (moreNames[s.name] || linkNames[s.name]), moreNames[s.name] && (text == "0" || text == "1"):
		return More
	case text == "true" && s.name == "truncated":
		return More
	case isFlag && lastNames[s.name]:
		return Last
	case isFlag:
		return unknown
	case isNextName(s):
		return Next
	case !isNumber:
		return unknown
	case totalPagesNames[s.name]:
		return TotalPages
	case totalNames[s.name]:
		return Total
	case countNames[s.name]:
		return Count
	case remainingNames[s.name]:
		return Remaining
	case pageNames[s.name] || offsetNames[s.name] || s.name == "start" || s.name == "number" && len(s.Path) > 0:
		return Position
	case sizeNames[s.name] && s.name != "size":
		return PageSize
	}
	return unknown
}

func isNextName(s Sign) bool {
	if s.Value.Kind() == tree.Object && envelopeNames[s.name] {
		return false
	}
	if linkNames[s.name] || tokenNames[s.name] {
		return true
	}
	saysNext := strings.HasPrefix(s.name, "next") || strings.HasSuffix(s.name, "next") || strings.HasPrefix(s.name, "lastevaluated")
	return saysNext && tokenWords.hasWordOf(s.key) && !backwardWords.hasWordOf(s.key)
}
