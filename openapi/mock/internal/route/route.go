// Package route finds the operations of a catalog that a request is meant for.
package route

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A Table holds a catalog's operations, the most concrete path first. It is
// safe for concurrent use.
type Table []*route

// A Match is an operation, with the still escaped values of its path's variables.
type Match struct {
	Tool   *catalog.Tool
	Values map[string]string
}

type route struct {
	tool *catalog.Tool
	// literals stand before, between and after the variables.
	literals, variables []string
	// leftOut holds the last variable, on the route that lacks it. That route
	// counts only if the variable is optional.
	leftOut []string
	// rank says how concrete each segment is.
	rank    []int
	pattern func() *regexp.Regexp
}

// Base returns the escaped path of a server's address, with no slash at its
// end. A variable that has no value stands for its name.
func Base(server string) string {
	if _, rest, absolute := strings.Cut(server, "//"); absolute {
		_, server, _ = strings.Cut(rest, "/")
	}
	path, _ := catalog.SplitPath(catalog.Expand(server, func(name string) string { return name }))
	return strings.TrimSuffix((&url.URL{Path: Unescape(path)}).JoinPath().EscapedPath(), "/")
}

// Unescape decodes percent signs, and keeps text in which they are no escapes.
func Unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// Received returns a copy of a request with its headers as a server reads them.
// One that is handed over in process keeps the sender's spelling of their names.
func Received(sent *http.Request) *http.Request {
	r := sent.WithContext(sent.Context())
	r.Header = http.Header{}
	for name, values := range sent.Header {
		for _, value := range values {
			r.Header.Add(name, value)
		}
	}
	return r
}

// New returns the table of a catalog, under its server's path.
func New(cat *catalog.Catalog) Table {
	var table, shortened Table
	base := Base(cat.Server)
	for _, tool := range cat.Tools {
		if tool.Method == "" || tool.AliasOf != "" {
			continue
		}
		path, _ := catalog.SplitPath(tool.Path)
		table = append(table, newRoute(tool, base, path))
		last := strings.LastIndex(path, "/{")
		if last >= 0 && (tool.Method == http.MethodGet || tool.Method == http.MethodHead) {
			_, after, _ := strings.Cut(path[last:], "}")
			short := newRoute(tool, base, cmp.Or(path[:last]+after, "/"))
			short.leftOut = catalog.Variables(path[last:])
			shortened = append(shortened, short)
		}
	}
	table = append(table, shortened...)
	slices.SortStableFunc(table, func(a, b *route) int { return slices.Compare(b.rank, a.rank) })
	return table
}

func newRoute(tool *catalog.Tool, base, path string) *route {
	r := &route{tool: tool, variables: catalog.Variables(path)}
	const hole = "\x00"
	outline := catalog.Below(base, catalog.Expand(strings.ReplaceAll(path, hole, ""), func(string) string { return hole }))
	for literal := range strings.SplitSeq(outline, hole) {
		r.literals = append(r.literals, strings.ToValidUTF8(Unescape(literal), ""))
	}
	for segment := range strings.SplitSeq(outline, "/") {
		if strings.Contains(segment, hole) {
			r.rank = append(r.rank, len(segment))
		} else {
			r.rank = append(r.rank, math.MaxInt)
		}
	}
	r.pattern = sync.OnceValue(r.compile)
	return r
}

// Find returns the operations that suit the request best. There are several
// only where the document keeps them apart by nothing but their parameters.
func (t Table) Find(req *http.Request) []Match {
	var found []Match
	var best *route
	top, query := 0, req.URL.Query()
	for _, r := range t {
		if best != nil && !slices.Equal(r.rank, best.rank) {
			break
		}
		if r.tool.Method != req.Method || !r.resembles(req.URL) {
			continue
		}
		score, ok := r.score(query, req.Header)
		if !ok || score < top {
			continue
		}
		if values := r.match(req.URL); values != nil {
			if score > top {
				found = nil
			}
			found, best, top = append(found, Match{r.tool, values}), r, score
		}
	}
	return found
}

// Methods returns the methods that have an operation at the request's address.
func (t Table) Methods(req *http.Request) []string {
	var methods []string
	query := req.URL.Query()
	for _, r := range t {
		if slices.Contains(methods, r.tool.Method) || !r.resembles(req.URL) {
			continue
		}
		if _, ok := r.score(query, req.Header); ok && r.match(req.URL) != nil {
			methods = append(methods, r.tool.Method)
		}
	}
	slices.Sort(methods)
	return methods
}

// resembles spares nearly every route the cost of its pattern.
func (r *route) resembles(u *url.URL) bool {
	rest, ok := strings.CutPrefix(cmp.Or(u.Path, "/"), r.literals[0])
	for i := 1; ok && i < len(r.literals); i++ {
		_, rest, ok = strings.Cut(rest, r.literals[i])
	}
	return ok && (rest == "" || r.variables != nil)
}

// score counts what the request has of the path's "?" part, which it needs,
// and of its "#" part, which often names a parameter and its value.
func (r *route) score(query url.Values, header http.Header) (score int, ok bool) {
	has := func(pair string) bool {
		key, want, _ := strings.Cut(Unescape(pair), "=")
		values := slices.Concat(query[key], header.Values(key))
		return len(values) > 0 && (want == "" || strings.Contains(want, "{") || slices.Contains(values, want))
	}
	_, needed := catalog.SplitPath(r.tool.Path)
	for pair := range strings.SplitSeq(needed, "&") {
		if has(pair) {
			score++
		} else if pair != "" && !strings.Contains(pair, "{") {
			return 0, false
		}
	}
	_, hints, _ := strings.Cut(r.tool.Path, "#")
	for pair := range strings.SplitSeq(hints, "&") {
		if has(pair) {
			score++
		}
	}
	return score, true
}

func (r *route) match(u *url.URL) map[string]string {
	groups := r.pattern().FindStringSubmatch(cmp.Or(u.EscapedPath(), "/"))
	if groups == nil || r.leftOut != nil && !slices.ContainsFunc(r.tool.Detail().Args, r.mayLeaveOut) {
		return nil
	}
	values := map[string]string{}
	for i, name := range r.variables {
		values[name] = groups[i+1]
	}
	return values
}

func (r *route) mayLeaveOut(a catalog.Arg) bool {
	return a.In == catalog.Path && slices.Contains(r.leftOut, a.Wire) && !a.Required && a.Default == nil
}

// compile matches the escaped path, where a value's "/" and "," differ from
// those that separate values.
func (r *route) compile() *regexp.Regexp {
	var b strings.Builder
	for i, literal := range r.literals {
		for _, c := range []byte(literal) {
			if c == '/' {
				b.WriteByte(c)
			} else {
				fmt.Fprintf(&b, `(?:\x%02x|%%(?i:%02x))`, c, c)
			}
		}
		if i == len(r.variables) {
			break
		}
		spans := func(a catalog.Arg) bool { return a.In == catalog.Path && a.Wire == r.variables[i] && a.Slashes }
		switch {
		case slices.ContainsFunc(r.tool.Detail().Args, spans):
			b.WriteString(`(.+)`)
		case i+1 < len(r.variables) && r.literals[i+1] == "": // as in {id}{extension}
			b.WriteString(`([^/][^/.;]*)`)
		default:
			b.WriteString(`([^/]+)`)
		}
	}
	return regexp.MustCompile("^" + b.String() + "$")
}
