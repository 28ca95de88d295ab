package paging

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// link returns the next page's URL as the answer spells it, or "".
func (r *reading) link() string {
	for _, s := range r.plan.nextSigns(r.signs) {
		if isLink(s) {
			return s.Value.Str()
		}
	}
	s := r.plan.settings
	if s.Next+s.NextHeader+s.Last != "" {
		return ""
	}
	return NextLink(r.Header)
}

// translate turns a link into changes of the paging arguments. The link itself is
// never requested, so its host does not matter: a server behind a proxy writes its
// own. No error quotes a value from the query, which may be a credential.
func (r *reading) translate(link string) ([]change, error) {
	requested := cmp.Or(r.URL, &url.URL{})
	target, err := requested.Parse(link)
	if err != nil || !slices.Contains([]string{"", "http", "https"}, target.Scheme) {
		return nil, errors.New("the link to the next page is not an HTTP URL")
	}
	changes, linkSegments := r.pathChanges(segments(requested.EscapedPath()), segments(target.EscapedPath()))
	if !isSameRoute(segments(requested.EscapedPath()), linkSegments) {
		return nil, fmt.Errorf("the link to the next page leads to another route than %s", r.plan.tool.Route())
	}
	sent, query := parseQuery(requested.RawQuery), parseQuery(target.RawQuery)
	var unsendable []string
	for _, name := range slices.Sorted(maps.Keys(query)) {
		parameter := r.plan.inQuery(name)
		switch {
		case slices.Equal(query[name], sent[name]), query.Get(name) == "":
		case r.plan.isCredential(name, r.Credentials):
		case parameter != nil:
			changes = append(changes, parameter.changeTo(query[name]))
		case !r.plan.declares(name):
			unsendable = append(unsendable, name)
		}
	}
	// A page number or an offset names the page by itself. The rest of such a link is
	// the server's defaults, or a shortcut to the same page.
	if slices.ContainsFunc(changes, func(c change) bool { return c.parameter.Counts() }) {
		changes = slices.DeleteFunc(changes, func(c change) bool { return c.parameter.Kind == loose })
		unsendable = nil
	}
	if unsendable != nil {
		return nil, fmt.Errorf("the link to the next page needs the query parameter %.80q, which %s cannot send; declare it in an overlay", unsendable[0], r.plan.tool.Name)
	}
	if !slices.ContainsFunc(changes, func(c change) bool { return c.parameter.Kind != size }) {
		return nil, errSamePlace
	}
	return append(changes, r.dropped(query)...), nil
}

// dropped takes back the positions that were sent and that the link does without.
func (r *reading) dropped(query url.Values) []change {
	var changes []change
	for _, parameter := range r.plan.parameters {
		isPosition := parameter.Kind != size && parameter.Kind != loose && parameter.In == catalog.Query
		isKept := slices.ContainsFunc(slices.Collect(maps.Keys(query)), func(name string) bool { return r.plan.inQuery(name) == parameter })
		if isPosition && !isKept && parameter.valueIn(r.Arguments) != nil {
			changes = append(changes, change{parameter: parameter, value: tree.Raw("null")})
		}
	}
	return changes
}

// pathChanges reads the positions that are path parameters. It returns the link's
// segments with the requested values put back, for comparing the routes.
func (r *reading) pathChanges(requested, linked []string) ([]change, []string) {
	var changes []change
	template := segments(r.plan.tool.Path)
	for _, parameter := range r.plan.parameters {
		fromEnd := len(template) - slices.Index(template, "{"+parameter.Wire+"}")
		if parameter.In != catalog.Path || fromEnd > min(len(template), len(requested), len(linked)) {
			continue
		}
		was, is := requested[len(requested)-fromEnd], linked[len(linked)-fromEnd]
		if was != is {
			changes = append(changes, parameter.changeTo([]string{is}))
			linked[len(linked)-fromEnd] = was
		}
	}
	return changes, linked
}

func (p *Parameter) changeTo(texts []string) change {
	if !p.takes("array") {
		return change{parameter: p, value: p.Typed(tree.Text(texts[len(texts)-1]))}
	}
	values := tree.NewArray()
	for _, text := range texts {
		values.Append(tree.Text(text))
	}
	return change{parameter: p, value: values}
}

// parseQuery keeps a semicolon as part of a value, where net/url drops the pair.
func parseQuery(query string) url.Values {
	values, _ := url.ParseQuery(strings.ReplaceAll(query, ";", "%3B"))
	return values
}

// inQuery returns the parameter that a link's query names, or nil. Servers respell
// $skipToken as $skiptoken.
func (p *Plan) inQuery(name string) *Parameter {
	for _, parameter := range p.parameters {
		if parameter.In == catalog.Query && strings.EqualFold(parameter.Wire, name) {
			return parameter
		}
	}
	for _, parameter := range p.parameters {
		if parameter.In != catalog.Path && fold(parameter.Wire) == fold(name) {
			return parameter
		}
	}
	return nil
}

// declares reports whether a name in a query belongs to one of the tool's arguments,
// as labels[] and filter[state] do.
func (p *Plan) declares(name string) bool {
	holder, _, _ := strings.Cut(name, "[")
	return slices.ContainsFunc(p.tool.Detail().Args, func(arg catalog.Arg) bool {
		return strings.EqualFold(arg.Wire, name) || arg.Wire == holder
	})
}

// segments splits a path, without the endings that do not change its route.
func segments(path string) []string {
	path, _ = catalog.SplitPath(path)
	var all []string
	for segment := range strings.FieldsFuncSeq(strings.TrimSuffix(path, ".json"), func(r rune) bool { return r == '/' }) {
		plain, _ := url.PathUnescape(segment)
		all = append(all, cmp.Or(plain, segment))
	}
	return all
}

// isSameRoute allows a prefix that a proxy adds or strips, and an owner that is named
// by its number, as /repositories/42/issues stands for /repos/ops/tracker/issues.
func isSameRoute(requested, linked []string) bool {
	shared := 0
	for shared < min(len(requested), len(linked)) && strings.EqualFold(requested[len(requested)-1-shared], linked[len(linked)-1-shared]) {
		shared++
	}
	if shared == 0 {
		return len(requested) == 0 && len(linked) == 0
	}
	if shared == len(requested) || shared == len(linked) {
		return true
	}
	was, is := requested[len(requested)-1-shared], linked[len(linked)-1-shared]
	return tree.IsNumber(is) && !tree.IsNumber(was)
}
