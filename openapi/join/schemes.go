package join

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// addSchemes renames a scheme whose name an earlier document uses for another.
func (j *joiner) addSchemes(m *member) {
	m.schemeNames = map[string]string{}
	m.borrowsSchemes = m.rank > 0 && !slices.Equal(m.Schemes, j.members[0].Schemes) && declaresNoScheme(m.Catalog)
	if m.borrowsSchemes {
		return
	}
	for _, scheme := range m.Schemes {
		own := scheme.Name
		if !j.trustsTokenURL(m, scheme.TokenURL) {
			scheme.TokenURL = ""
		}
		i := slices.IndexFunc(j.joined.Schemes, func(other catalog.Scheme) bool { return other.Name == own })
		if i >= 0 && !isSentAlike(scheme, j.joined.Schemes[i]) {
			scheme.Name = fmt.Sprintf("%s_%d", own, m.rank+1)
		}
		if i < 0 || scheme.Name != own {
			j.joined.Schemes = append(j.joined.Schemes, scheme)
		}
		m.schemeNames[own] = scheme.Name
	}
}

func isSentAlike(a, b catalog.Scheme) bool {
	return a.In == b.In && a.Key == b.Key && a.Prefix == b.Prefix
}

// declaresNoScheme reports a catalog whose bearer token is only the compiler's guess.
func declaresNoScheme(cat *catalog.Catalog) bool {
	if !slices.Equal(cat.Schemes, []catalog.Scheme{catalog.Bearer("bearer")}) || cat.Document == nil {
		return false
	}
	return len(tree.Raw(string(cat.Document())).Get("components", "securitySchemes").Members()) == 0
}

// trustsTokenURL lets a fetched document send a client's secret only to where it came
// from. The bridge checks that itself for the joined catalog's own origin.
func (j *joiner) trustsTokenURL(m *member, address string) bool {
	if m.Origin == "" || m.Origin == j.joined.Origin {
		return true
	}
	u, err := url.Parse(address)
	return err == nil && (u.Host == "" || catalog.Origin(u) == m.Origin)
}

func (j *joiner) security(m *member, own [][]string) [][]string {
	var alternatives [][]string
	if m.borrowsSchemes && own != nil {
		for _, scheme := range j.joined.Schemes {
			alternatives = append(alternatives, []string{scheme.Name})
		}
		return alternatives
	}
	for _, names := range own {
		var renamed []string
		for _, name := range names {
			renamed = append(renamed, cmp.Or(m.schemeNames[name], name))
		}
		alternatives = append(alternatives, renamed)
	}
	return alternatives
}
