package diff

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// Drift holds the served tools of a catalog against the API's live document,
// breaking changes first. Names mean nothing there, so tools are matched by
// method and path, and a Field begins with its place, as in "query.since" or
// "body.parent_id". baseURL, if not empty, replaces the catalog's server.
func Drift(cat *catalog.Catalog, served []*catalog.Tool, live *catalog.Catalog, baseURL string) []Change {
	counterparts := align(cat, live, baseURL)
	var changes []Change
	for _, t := range served {
		switch actual := counterparts[t]; {
		case t.Parts != nil:
			changes = append(changes, lostParts(t, changes)...)
		case t.AliasOf != "" && slices.Contains(served, cat.Tool(t.AliasOf)):
		case actual == nil:
			changes = append(changes, breaking(Removed, t.Name, "the route "+describe(t)+" is gone"))
		default:
			sent, taken := request(t, t), request(actual, t)
			for _, scheme := range cat.Schemes { // the bridge sends these itself
				place := taken.Properties[string(scheme.In)]
				if place != nil {
					setRequired(place, wireName(scheme.In, scheme.Key), false)
				}
			}
			changes = append(append(changes, inputChanges(t.Name, sent, taken)...), compareResponses(t, actual)...)
		}
	}
	known := map[string]bool{}
	for _, actual := range counterparts {
		known[route(actual, "")] = true
	}
	for _, t := range visible(live) {
		if t.Parts == nil && t.AliasOf == "" && !known[route(t, "")] {
			changes = append(changes, harmless(Added, "", describe(t)+" is not served"))
		}
	}
	return breakingFirst(changes)
}

// Related reports whether a live document has any of the catalog's routes.
func Related(cat, live *catalog.Catalog, baseURL string) bool {
	return Shared(cat, live, baseURL) > 0
}

// Shared counts the catalog's tools whose routes a live document has.
func Shared(cat, live *catalog.Catalog, baseURL string) int {
	return len(align(cat, live, baseURL))
}

func lostParts(compound *catalog.Tool, changes []Change) []Change {
	broken := brokenParts(compound, changes)
	if compound.Script != "" {
		return broken
	}
	for _, part := range compound.Parts {
		if slices.ContainsFunc(changes, func(c Change) bool { return c.Kind == Removed && c.Tool == part.Tool }) {
			broken = append(broken, breaking(CompoundBroken, compound.Name, "the compound is broken: the route of its part "+part.Key+" is gone"))
		}
	}
	return broken
}

// align pairs each tool with its live operation. Either document may write the
// base path into its server or into its paths; the reading that fits best wins.
func align(cat, live *catalog.Catalog, baseURL string) map[*catalog.Tool]*catalog.Tool {
	var best map[*catalog.Tool]*catalog.Tool
	for _, servers := range [][2]string{{cmp.Or(baseURL, cat.Server), live.Server}, {cat.Server, live.Server}, {}} {
		ours, theirs := pathOf(servers[0]), pathOf(servers[1])
		routes, pairs := map[string]*catalog.Tool{}, map[*catalog.Tool]*catalog.Tool{}
		for _, t := range live.Tools {
			routes[route(t, theirs)] = t
		}
		for _, t := range cat.Tools {
			if actual := routes[route(t, ours)]; actual != nil && t.Parts == nil {
				pairs[t] = actual
			}
		}
		if len(pairs) > len(best) {
			best = pairs
		}
	}
	return best
}

func pathOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Path
}

// request describes an operation's request as one object, with a member for
// each place. Its path variables take their names from the served tool.
func request(t, served *catalog.Tool) *jsonschema.Schema {
	input := jsonschema.Parse(t.Shapes().Input)
	detail := t.Detail()
	whole := newObject(nil)
	for _, place := range []catalog.Place{catalog.Path, catalog.Query, catalog.Header, catalog.Cookie} {
		declare(whole, string(place), newObject(&jsonschema.Schema{Never: true}), true)
	}
	body := newObject(input.Others())
	sendsBody := detail.Body != nil && detail.Body.Required
	for _, a := range detail.Args {
		// The bridge sends its own default whenever the model sends nothing.
		always := a.Required || t == served && a.Default != nil
		// The input schema lacks the arguments that are not listed.
		value := cmp.Or(input.Properties[a.Name].Resolve(), anything)
		switch a.In {
		case catalog.WholeBody:
			if body.Names == nil { // Beside fields, it is only another way to give a patch.
				body, sendsBody = value, sendsBody || always
			}
		case catalog.BodyField:
			declare(body, a.Wire, value, always)
			sendsBody = sendsBody || t == served && a.Default != nil
		case catalog.Path, catalog.Query, catalog.Header, catalog.Cookie:
			name := wireName(a.In, a.Wire)
			if i := slices.Index(catalog.Variables(t.Path), a.Wire); a.In == catalog.Path && i >= 0 {
				name = catalog.Variables(served.Path)[i]
			}
			if t != served && isFreeText(value) { // every parameter travels as text
				value = anything
			}
			declare(whole.Properties[string(a.In)], name, value, always)
		}
	}
	if detail.Body != nil {
		declare(whole, "body", body, sendsBody)
	}
	return whole
}

func newObject(additional *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Types: []string{"object"}, Additional: additional}
}

func declare(object *jsonschema.Schema, name string, value *jsonschema.Schema, required bool) {
	object.Add(name, value)
	setRequired(object, name, required)
}

func isFreeText(s *jsonschema.Schema) bool {
	return s.Takes("string") && s.Enum == nil && tightened(anything, s, "string") == nil
}

func wireName(place catalog.Place, name string) string {
	if place == catalog.Header {
		return strings.ToLower(name)
	}
	return name
}
