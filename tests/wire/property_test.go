package wire

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes the seed, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// texts favours the characters that mean something in a URL, less the ones
// that a style cannot tell from its own delimiter.
func texts(without string) *rapid.Generator[string] {
	letter := rapid.OneOf(rapid.RuneFrom([]rune(`ab1 .,;:=&?#/\%+|[]{}"'<>@$~é螺😀`)), rapid.Rune()).Filter(func(r rune) bool {
		return r >= ' ' && (r < 0x7f || r > 0x9f) && !strings.ContainsRune(without, r)
	})
	return rapid.StringOfN(letter, 1, 8, -1)
}

func draw(t *rapid.T, kind string, text *rapid.Generator[string]) any {
	switch kind {
	case "array":
		return rapid.SliceOfN(text, 1, 4).Draw(t, "array")
	case "object":
		return rapid.MapOfN(text, text, 1, 4).Draw(t, "object")
	}
	return text.Draw(t, "string")
}

// A reader decodes one style, written from the specification's table and
// net/url alone.
type reader struct {
	in, style, explode string
	// prefix comes first, separator between items, and name before each value.
	prefix, separator, name string
	ambiguous               string
}

func (r reader) decode(raw, kind string) any {
	unescape := func(s string) string {
		switch r.in {
		case "header":
			return s
		case "query", "form":
			return must(url.QueryUnescape(s))
		}
		return must(url.PathUnescape(s))
	}
	raw = strings.TrimPrefix(raw, r.prefix)
	if kind == "string" {
		return unescape(strings.TrimPrefix(raw, r.name))
	}
	if r.explode == "false" {
		raw = strings.TrimPrefix(raw, r.name)
	}
	var items []string
	for item := range strings.SplitSeq(raw, r.separator) {
		switch key, value, _ := strings.Cut(item, "="); {
		case r.explode == "false":
			items = append(items, unescape(item))
		case kind == "array":
			items = append(items, unescape(strings.TrimPrefix(item, r.name)))
		case r.style == "deepObject":
			items = append(items, strings.TrimSuffix(strings.TrimPrefix(unescape(key), "p["), "]"), unescape(value))
		default:
			items = append(items, unescape(key), unescape(value))
		}
	}
	if kind == "array" {
		return items
	}
	members := map[string]string{}
	for i := 0; i+1 < len(items); i += 2 {
		members[items[i]] = items[i+1]
	}
	return members
}

func TestValuesDecodeToWhatWasSent(t *testing.T) {
	readers := []reader{
		{"path", "simple", "false", "", ",", "", ""},
		{"path", "simple", "true", "", ",", "", ""},
		{"path", "label", "false", ".", ",", "", ""},
		{"path", "label", "true", ".", ".", "", "."},
		{"path", "matrix", "false", ";", ",", "p=", ""},
		{"path", "matrix", "true", ";", ";", "p=", ""},
		{"header", "simple", "false", "", ",", "", ", "},
		{"header", "simple", "true", "", ",", "", ",= "},
		{"cookie", "form", "false", "", ",", "p=", ""},
		{"cookie", "form", "true", "", "; ", "p=", ""},
	}
	for _, in := range (list{"query", "form"}) {
		readers = append(readers, []reader{
			{in, "form", "false", "", ",", "p=", ""},
			{in, "form", "true", "", "&", "p=", ""},
			{in, "spaceDelimited", "false", "", "%20", "p=", " "},
			{in, "pipeDelimited", "false", "", "%7C", "p=", "|"},
			{in, "deepObject", "true", "", "&", "p=", ""},
		}...)
	}
	for _, r := range readers {
		t.Run(fmt.Sprint(r.in, " ", r.style, " ", r.explode), func(t *testing.T) {
			s, kinds := scene{op: params(styled(r.in, r.style, r.explode) + ", schema: {}")}, list{"string", "array", "object"}
			switch r.in {
			case "path":
				s.route = "GET /x/{p}"
			case "form":
				s = post(formType, object("p: {}")+", encoding: {p: {style: "+r.style+", explode: "+r.explode+"}}", "", "")
			}
			if r.style == "deepObject" {
				kinds = list{"object"}
			}
			a, c := s.start(t)
			rapid.Check(t, func(t *rapid.T) {
				kind := rapid.SampledFrom(kinds).Draw(t, "kind")
				value := draw(t, kind, texts(r.ambiguous))
				if result := c.call(string(must(json.Marshal(map[string]any{"p": value})))); r.in == "path" && strings.Contains(result.first, `".." segment`) {
					t.Skip()
				} else if result.IsError {
					t.Fatal(result.all)
				}
				sent := a.last()
				raw := map[string]string{
					"path": strings.TrimPrefix(sent.RequestURI, "/x/"), "query": sent.URL.RawQuery, "header": sent.Header.Get("P"), "cookie": sent.Header.Get("Cookie"), "form": sent.body,
				}[r.in]
				if got := r.decode(raw, kind); !reflect.DeepEqual(got, value) || r.in == "path" && strings.ContainsAny(raw, "/?#") {
					t.Fatalf("%q decodes to %q, not %q", raw, got, value)
				}
			})
		})
	}
}

func TestFieldsDecodeToWhatWasSent(t *testing.T) {
	for _, mediaType := range (list{formType, multipartType}) {
		a, c := post(mediaType, "schema: {type: object, additionalProperties: true}", "", "").start(t)
		rapid.Check(t, func(t *rapid.T) {
			// Browsers' escape for a quote in a part's name cannot be undone.
			fields := rapid.MapOfN(texts(`"`), rapid.SliceOfN(rapid.String(), 1, 3), 1, 4).Draw(t, "fields")
			if result := c.call(string(must(json.Marshal(map[string]any{"body": fields})))); result.IsError {
				t.Fatal(result.all)
			}
			if got := decodeFields(a.last()); !reflect.DeepEqual(got, fields) {
				t.Fatalf("got %q, want %q", got, fields)
			}
		})
	}
}

func decodeFields(r received) map[string][]string {
	mediaType, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if mediaType == formType {
		return must(url.ParseQuery(r.body))
	}
	fields := map[string][]string{}
	parts := multipart.NewReader(strings.NewReader(r.body), parameters["boundary"])
	for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
		fields[part.FormName()] = append(fields[part.FormName()], string(must(io.ReadAll(part))))
	}
	return fields
}
