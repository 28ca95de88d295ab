package codegen

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/logosmcp/logos-mcp/openapi/words"
)

// A scope hands out the names of one Go namespace.
type scope struct {
	taken map[string]bool
	// last holds each name's highest number, so that many clashes stay cheap.
	last map[string]int
}

func newScope(taken ...string) scope {
	s := scope{map[string]bool{}, map[string]int{}}
	s.take(taken...)
	return s
}

func (s scope) take(names ...string) {
	for _, name := range names {
		s.taken[name] = true
	}
}

// claim takes the name, numbered if need be. With patterns it takes the names
// that are derived from it instead: each pattern with its * replaced.
func (s scope) claim(name string, patterns ...string) string {
	if patterns == nil {
		patterns = []string{"*"}
	}
	for key := name + patterns[0]; ; {
		candidate := name
		if s.last[key]++; s.last[key] > 1 {
			candidate += strconv.Itoa(s.last[key])
		}
		var family []string
		for _, pattern := range patterns {
			family = append(family, strings.Replace(pattern, "*", candidate, 1))
		}
		if !slices.ContainsFunc(family, func(name string) bool { return s.taken[name] }) {
			s.take(family...)
			return candidate
		}
	}
}

func isAlnum(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// only reports whether text is made of ASCII letters, digits and these others.
func only(text, others string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !isAlnum(r) && !strings.ContainsRune(others, r) })
}

// camel joins the ASCII words of a text, each with a capital.
func camel(text string) string {
	var b strings.Builder
	for _, word := range words.ASCII(text) {
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}

// exported returns an identifier that oapi-codegen leaves as it is.
func exported(text string) string {
	name := camel(text)
	if name == "" || unicode.IsDigit(rune(name[0])) {
		return "N" + name
	}
	return name
}

// builderLocals are the names that oapi-codegen's functions use beside their
// path parameters, in lower case.
var builderLocals = strings.Fields(`body bodyreader bodystr buf c contenttype ctx err operationpath params
	queryurl req reqeditors rsp server serverurl strictspaces`)

// variable returns a path parameter's name, which hides nothing when it is
// written with a small letter.
func variable(text string) string {
	name := exported(text)
	lower := strings.ToLower(name)
	if token.IsKeyword(lower) || types.Universe.Lookup(lower) != nil || importPaths[lower] != "" ||
		slices.Contains(builderLocals, lower) || strings.HasPrefix(lower, "pathparam") {
		return name + "Arg"
	}
	return name
}

func packageName(text string) string {
	name := strings.ToLower(camel(text))
	if !token.IsIdentifier(name) || name == "main" {
		return "api" + name
	}
	return name
}

// fitsTag reports whether a name can stand in a struct tag, as encoding/json
// reads one.
func fitsTag(name string) bool {
	return name != "" && name != "-" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

// comment makes text one printable line, which cannot end the comment that it
// stands in. gofmt would turn "+build" into a build constraint.
func comment(text string) string {
	parts := strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return strings.ReplaceAll(strings.Join(parts, " "), "+build", "+ build")
}
