package request

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Build returns the request for checked values. Arguments may name local files
// only inside files, which may be nil.
func Build(tool *catalog.Tool, server *url.URL, values Values, files *os.Root) (*http.Request, error) {
	detail := tool.Detail()
	body, err := encodeBody(detail.Body, values, files)
	if err != nil {
		return nil, err
	}
	base := server.Scheme + "://" + server.Host + strings.TrimSuffix(server.EscapedPath(), "/")
	r, rest := typed(detail.Bind, base+"/", values, body)
	if r == nil {
		if r, err = http.NewRequest(tool.Method, base+expandPath(tool.Path, values), body.reader()); err != nil {
			return nil, err
		}
	}
	r.Header.Del("Content-Type")
	if body.mediaType != "" {
		r.Header.Set("Content-Type", body.mediaType)
	}
	r.Header.Set("Accept", cmp.Or(detail.Accept, "application/json, */*;q=0.8"))
	addParameters(r, rest)
	_, fixed := catalog.SplitPath(tool.Path)
	addFixedQuery(r.URL, server.RawQuery+"&"+fixed)
	return r, nil
}

// typed builds the request through a generated client, if there is one that
// can hold the values exactly, and returns the values that it has left.
func typed(bind catalog.Binding, server string, values Values, body encoded) (*http.Request, Values) {
	if bind == nil {
		return nil, values
	}
	call := catalog.Call{Server: server, ContentType: body.mediaType, Body: body.reader(), Values: map[string]json.RawMessage{}}
	for _, v := range values {
		call.Values[v.Name] = json.RawMessage(v.JSON.Raw)
	}
	r, err := bind(&call)
	if err != nil || call.Inexact {
		return nil, values
	}
	return r, slices.DeleteFunc(slices.Clone(values), func(v Value) bool { return call.Values[v.Name] == nil })
}

func (e encoded) reader() io.Reader {
	if e.data == nil {
		return nil
	}
	return bytes.NewReader(e.data)
}

func expandPath(template string, values Values) string {
	template, _ = catalog.SplitPath(template)
	var b strings.Builder
	for _, name := range catalog.Variables(template) {
		var before string
		before, template, _ = strings.Cut(template, "{"+name+"}")
		b.WriteString(escapeLiteralPath(before))
		for _, v := range values {
			switch {
			case v.In != catalog.Path || v.Wire != name:
			case v.Slashes && strings.HasSuffix(before, "/"):
				b.WriteString(strings.TrimPrefix(inline(v, escapeSegments), "/"))
			case v.Slashes:
				b.WriteString(inline(v, escapeSegments))
			default:
				b.WriteString(inline(v, url.PathEscape))
			}
		}
	}
	return b.String() + escapeLiteralPath(template)
}

func addParameters(r *http.Request, values Values) {
	var query, cookies []pair
	for _, v := range values {
		switch v.In {
		case catalog.Query:
			query = append(query, formPairs(v)...)
		case catalog.QueryString:
			if v.JSON.IsObject() && catalog.FormatOf(v.MediaType) == catalog.Form {
				query = append(query, encodeForm(fieldsOf(v.JSON), nil)...)
			} else {
				AddQuery(r.URL, escapeQuery(asMedia(v)))
			}
		case catalog.Header:
			r.Header.Set(v.Wire, inline(v, verbatim))
		case catalog.Cookie:
			if v.Style == "cookie" {
				cookies = append(cookies, pairs(v, escapeQuery, verbatim)...)
			} else {
				cookies = append(cookies, pairs(v, escapeQuery, escapeCookie)...)
			}
		case catalog.Path, catalog.BodyField, catalog.WholeBody:
		}
	}
	AddQuery(r.URL, join(query, "&"))
	AddCookie(r.Header, join(cookies, "; "))
}

func formPairs(v Value) []pair {
	if v.AllowReserved {
		return pairs(v, escapeQuery, escapeReserved)
	}
	return pairs(v, escapeQuery, escapeQuery)
}

// addFixedQuery adds what the base URL or the path itself puts in the query,
// unless an argument has set that name.
func addFixedQuery(u *url.URL, fixed string) {
	for entry := range strings.SplitSeq(fixed, "&") {
		if name, value, _ := strings.Cut(entry, "="); name != "" && !strings.HasPrefix(value, "{") && !u.Query().Has(name) {
			AddQuery(u, escapeLiteralPath(entry))
		}
	}
}

// AddQuery appends escaped text to a URL's query.
func AddQuery(u *url.URL, query string) { u.RawQuery = extend(u.RawQuery, "&", query) }

// AddCookie appends escaped text to the Cookie header.
func AddCookie(h http.Header, cookies string) {
	if cookies != "" {
		h.Set("Cookie", extend(h.Get("Cookie"), "; ", cookies))
	}
}

func extend(list, separator, more string) string {
	if list == "" || more == "" {
		return list + more
	}
	return list + separator + more
}
