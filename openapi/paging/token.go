package paging

import (
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A token is a sign that gives a parameter's value for the next page.
type token struct {
	Sign
	parameter *Parameter
}

// findToken returns the best pair of a sign and a parameter. Its parameter is nil if
// there is none. A blank token is returned only if there is no other.
func (p *Plan) findToken(all signs, arguments *tree.Node) token {
	var best token
	bestScore := 0
	for _, s := range p.nextSigns(all) {
		if isLink(s) {
			continue
		}
		for _, parameter := range p.parameters {
			score := match(s, parameter)
			if score == 0 || score == sameName && isEcho(s, parameter, arguments) {
				continue
			}
			if score > sameName && !s.IsBlank() {
				score += saysWhich
			}
			if score > bestScore {
				best, bestScore = token{Sign: s, parameter: parameter}, score
			}
		}
	}
	return best
}

// nextSigns returns the signs that may lead on: the one that x-mcp names, or else all.
func (p *Plan) nextSigns(all signs) signs {
	if p.settings.Next != "" || p.settings.NextHeader != "" {
		return all[:1]
	}
	if p.settings.Last != "" {
		return nil
	}
	return all
}

// How well a sign's name fits a parameter.
const (
	anyCursor = iota + 1
	sameName
	fitsKind
	saysWhich
)

func match(s Sign, parameter *Parameter) int {
	rest, saysNext := strings.CutPrefix(s.name, "next")
	_, isNumber := wholeNumber(s.Value)
	isScalar := s.Value.Kind() < tree.Array
	takesCursor := parameter.Kind == Cursor || parameter.Kind == LastKey
	switch {
	case parameter.Kind == size, s.Value.Kind() == tree.Bool:
		return 0
	case !isScalar && (envelopeNames[s.name] || parameter.Kind != Cursor && parameter.Kind != loose):
		return 0
	case saysNext && (rest == parameter.name || s.name == parameter.name):
		return saysWhich
	case strings.HasPrefix(s.name, "lastevaluated") && strings.HasPrefix(parameter.name, "exclusivestart"):
		return saysWhich
	case takesCursor && s.Meaning == Next && (saysNext || !tokenNames[s.name] || s.name == "endcursor"):
		return fitsKind
	case parameter.Counts() && s.Meaning == Next && (isNumber || s.IsBlank()) && (rest == "" || countsAs(rest) == parameter.Kind):
		return fitsKind
	case s.name == parameter.name && (takesCursor || parameter.Counts() && !isNumber && !parameter.isNumeric() && !s.IsBlank()):
		return sameName
	case takesCursor && s.Meaning == Next:
		return anyCursor
	}
	return 0
}

// countsAs says what a number called "next" and then these letters is.
func countsAs(name string) Kind {
	switch {
	case pageNames[name]:
		return PageNumber
	case offsetNames[name] || name == "start":
		return Offset
	}
	return ""
}

// isEcho reports a field that only repeats the request's cursor.
func isEcho(s Sign, parameter *Parameter, arguments *tree.Node) bool {
	return !s.IsBlank() && s.Value.Plain() == parameter.valueIn(arguments).Plain()
}

// isLink tells a URL from a cursor, which in base64 may begin with a slash too.
func isLink(s Sign) bool {
	text := s.Value.Str()
	if s.Meaning != Next || !linkNames[s.name] {
		return false
	}
	isAbsolute := strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
	_, query, _ := strings.Cut(text, "?")
	isCalledLink := containsAny(s.name, "url", "uri", "link", "href", "path")
	return isAbsolute || strings.Contains(query, "=") || isCalledLink && !s.IsBlank()
}
