package request

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// Build returns the request for checked values. Arguments may name local files
// only inside the folder files, which may be "".
func Build(tool *catalog.Tool, server *url.URL, values Values, files string) (*http.Request, error) {
	detail := tool.Detail()
	body, err := encodeBody(tool, values, files)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(values, isUndefined) {
		values = slices.DeleteFunc(slices.Clone(values), isUndefined)
	}
	base := strings.TrimSuffix(catalog.Display(server), "/")
	bind := detail.Bind
	if detail.Body == nil && body.data != nil { // The typed client has no place for it.
		bind = nil
	}
	r, rest := typed(bind, base+"/", values, body)
	if r == nil {
		address := catalog.Origin(server) + catalog.Below(server.EscapedPath(), ExpandPath(tool.Path, values))
		if r, err = http.NewRequest(tool.Method, address, body.reader()); err != nil {
			return nil, err
		}
	}
	delete(r.Header, "Content-Type")
	if body.mediaType != "" {
		r.Header.Set("Content-Type", body.mediaType)
	}
	r.Header.Set("Accept", cmp.Or(detail.Accept, "application/json, */*;q=0.8"))
	addParameters(r, rest)
	_, fixed := catalog.SplitPath(tool.Path)
	addFixedQuery(r.URL, server.RawQuery)
	addFixedQuery(r.URL, fixed)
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
		if v.Waived && v.In.IsParameter() {
			return nil, values
		}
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

// ExpandPath returns the escaped path that a tool's template and values make.
func ExpandPath(template string, values Values) string {
	template, _ = catalog.SplitPath(template)
	path := ""
	for {
		before, rest, _ := strings.Cut(template, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return cmp.Or(path+escapeLiteralPath(template), "/")
		}
		template = after
		path += escapeLiteralPath(before)
		i := slices.IndexFunc(values, func(v Value) bool { return v.In == catalog.Path && v.Wire == name })
		switch {
		case i < 0: // An optional last segment goes with its slash.
			path = strings.TrimSuffix(path, "/")
		case values[i].Slashes && strings.HasSuffix(before, "/"):
			path += strings.TrimPrefix(segments(values[i]), "/")
		case values[i].Slashes:
			path += segments(values[i])
		default:
			path += inline(values[i], url.PathEscape)
		}
	}
}

func segments(v Value) string {
	if v.JSON.IsArray() && v.Explode && v.Style == "simple" {
		return joinEscaped(flatten(v.JSON), "/", url.PathEscape)
	}
	return inline(v, escapeSegments)
}

func addParameters(r *http.Request, values Values) {
	var query, cookies []pair
	for _, v := range values {
		switch v.In {
		case catalog.Query:
			query = appendForm(query, v)
		case catalog.QueryString:
			addQuery(r.URL, wholeQuery(v))
		case catalog.Header:
			r.Header.Set(v.Wire, inline(v, verbatim))
		case catalog.Cookie:
			switch {
			case v.Style == "cookie":
				cookies = appendPairs(cookies, v, escapeToken, verbatim)
			case v.AllowReserved:
				cookies = appendPairs(cookies, v, escapeToken, func(s string) string { return strings.ReplaceAll(escapeReserved(s), ";", "%3B") })
			default:
				cookies = appendPairs(cookies, v, escapeToken, escapeCookie)
			}
		case catalog.Path, catalog.BodyField, catalog.WholeBody:
		}
	}
	addQuery(r.URL, join(query, "&"))
	AddCookie(r.Header, join(cookies, "; "))
}

func appendForm(all []pair, v Value) []pair {
	if v.AllowReserved {
		return appendPairs(all, v, escapeQuery, escapeReserved)
	}
	return appendPairs(all, v, escapeQuery, escapeQuery)
}

// wholeQuery writes OpenAPI 3.2's "querystring" parameter.
func wholeQuery(v Value) string {
	switch {
	case catalog.FormatOf(v.MediaType) != catalog.Form:
		return escapeQuery(asMedia(v))
	case v.JSON.IsObject():
		return encodeForm(slices.DeleteFunc(fieldsOf(v.JSON), func(field Value) bool { return field.JSON.Type == gjson.Null }), v.Fields)
	}
	return escapeWholeQuery(strings.TrimPrefix(text(v.JSON), "?"))
}

// addFixedQuery adds what the base URL or the path itself puts in the query,
// unless that name is set already.
func addFixedQuery(u *url.URL, fixed string) {
	if fixed == "" {
		return
	}
	set := u.Query()
	for entry := range strings.SplitSeq(fixed, "&") {
		name, value, _ := strings.Cut(entry, "=")
		if name, _ = url.QueryUnescape(name); !strings.HasPrefix(value, "{") && !set.Has(name) {
			addQuery(u, escapeWholeQuery(entry))
		}
	}
}

// addQuery appends escaped text to a URL's query.
func addQuery(u *url.URL, query string) { u.RawQuery = extend(u.RawQuery, "&", query) }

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
