package wire

import (
	"fmt"
	"strings"
	"testing"
)

func TestStyles(t *testing.T) {
	values := [3]string{`"m 8"`, `["a","b/c",3]`, `{"w":1,"k":"x,y"}`}
	scenes := map[string]scene{}
	// Each row is place, style, explode, then what the three values become.
	for _, row := range [][6]string{
		{"path", "", "", "m%208", "a,b%2Fc,3", "w,1,k,x%2Cy"},
		{"path", "simple", "true", "m%208", "a,b%2Fc,3", "w=1,k=x%2Cy"},
		{"path", "label", "false", ".m%208", ".a,b%2Fc,3", ".w,1,k,x%2Cy"},
		{"path", "label", "true", ".m%208", ".a.b%2Fc.3", ".w=1.k=x%2Cy"},
		{"path", "matrix", "false", ";p=m%208", ";p=a,b%2Fc,3", ";p=w,1,k,x%2Cy"},
		{"path", "matrix", "true", ";p=m%208", ";p=a;p=b%2Fc;p=3", ";w=1;k=x%2Cy"},
		{"query", "", "", "p=m%208", "p=a&p=b%2Fc&p=3", "w=1&k=x%2Cy"},
		{"query", "form", "false", "p=m%208", "p=a,b%2Fc,3", "p=w,1,k,x%2Cy"},
		{"query", "spaceDelimited", "", "p=m%208", "p=a%20b%2Fc%203", "p=w%201%20k%20x%2Cy"},
		{"query", "spaceDelimited", "true", "p=m%208", "p=a&p=b%2Fc&p=3", "w=1&k=x%2Cy"},
		{"query", "pipeDelimited", "", "p=m%208", "p=a%7Cb%2Fc%7C3", "p=w%7C1%7Ck%7Cx%2Cy"},
		{"query", "pipeDelimited", "true", "p=m%208", "p=a&p=b%2Fc&p=3", "w=1&k=x%2Cy"},
		{"query", "deepObject", "", "p=m%208", "p%5B0%5D=a&p%5B1%5D=b%2Fc&p%5B2%5D=3", "p%5Bw%5D=1&p%5Bk%5D=x%2Cy"},
		{"query", "deepObject", "true", "p=m%208", "p%5B0%5D=a&p%5B1%5D=b%2Fc&p%5B2%5D=3", "p%5Bw%5D=1&p%5Bk%5D=x%2Cy"},
		{"header", "", "", "m 8", "a,b/c,3", "w,1,k,x,y"},
		{"header", "simple", "true", "m 8", "a,b/c,3", "w=1,k=x,y"},
		{"cookie", "", "", "p=m%208", "p=a; p=b/c; p=3", "w=1; k=x%2Cy"},
		{"cookie", "form", "false", "p=m%208", "p=a,b/c,3", "p=w,1,k,x%2Cy"},
		{"cookie", "cookie", "", "p=m 8", "p=a; p=b/c; p=3", "w=1; k=x,y"},
		{"cookie", "cookie", "false", "p=m 8", "p=a,b/c,3", "p=w,1,k,x,y"},
	} {
		for i, kind := range [3]string{"string", "array", "object"} {
			s := scene{op: params(styled(row[0], row[1], row[2]) + ", schema: {type: " + kind + "}"), args: `{"p":` + values[i] + `}`, target: "/x"}
			switch want := row[3+i]; row[0] {
			case "path":
				s.route, s.target = "GET /x/{p}", "/x/"+want
			case "query":
				s.target += "?" + want
			case "header":
				s.headers = list{"P: " + want}
			case "cookie":
				s.headers = list{"Cookie: " + want}
			}
			scenes[fmt.Sprint(row[:3], kind)] = s
		}
	}
	play(t, scenes)
}

func styled(in, style, explode string) string {
	members := "name: p, in: " + in
	if style != "" {
		members += ", style: " + style
	}
	if explode != "" {
		members += ", explode: " + explode
	}
	return members
}

func TestQueries(t *testing.T) {
	query := func(members, value, target string) scene {
		return scene{op: params("name: p, in: query, " + members), args: `{"p":` + value + `}`, target: target}
	}
	whole := func(mediaType, value, target string) scene {
		return scene{version: "3.2.0", op: params("name: p, in: querystring, content: {" + mediaType + ": {schema: {}}}"), args: `{"p":` + value + `}`, target: target}
	}
	play(t, map[string]scene{
		"false":               query("schema: {type: boolean}", "false", "/x?p=false"),
		"zero":                query("schema: {type: integer}", "0", "/x?p=0"),
		"empty string":        query("schema: {type: string}", `""`, "/x?p="),
		"null":                query("schema: {type: string}", "null", "/x"),
		"empty array":         query("schema: {type: array}", "[]", "/x"),
		"empty joined array":  query("explode: false, schema: {type: array}", "[]", "/x"),
		"required, empty":     query("required: true, explode: false, schema: {type: array}", "[]", "/x?p="),
		"required, no keys":   query("required: true, schema: {type: object}", "{}", "/x"),
		"numbers for strings": query("schema: {type: array, items: {type: string}}", `[1,"a"]`, "/x?p=1&p=a"),
		"null item":           query("schema: {type: array}", "[1,null,2]", "/x?p=1&p=2"),
		"digits":              query("schema: {type: array, items: {type: number}}", "[18446744073709551615,0.10,1e-7,45000000]", "/x?p=18446744073709551615&p=0.10&p=1e-7&p=45000000"),
		"reserved":            query("schema: {type: string}", `"+01:00&a=b#c%20é"`, "/x?p=%2B01%3A00%26a%3Db%23c%2520%C3%A9"),
		"allowReserved":       query("allowReserved: true, schema: {type: string}", `"/a:b,c?d%2F 5%&#+[]"`, "/x?p=/a:b,c?d%2F%205%25%26%23%2B%5B%5D"),
		"array in an object":  query("schema: {type: object}", `{"page":0,"sort":["a,asc","b"],"q":null}`, "/x?page=0&sort=a%2Casc&sort=b"),
		"deep nesting":        query("style: deepObject, schema: {type: object}", `{"a":{"b":[true,{"c":1}]},"d":null}`, "/x?p%5Ba%5D%5Bb%5D%5B0%5D=true&p%5Ba%5D%5Bb%5D%5B1%5D%5Bc%5D=1"),
		"JSON content":        query("content: {application/json: {schema: {type: object}}}", `{"a": [1, "é"]}`, "/x?p=%7B%22a%22%3A%5B1%2C%22%C3%A9%22%5D%7D"),
		"JSON content string": query("content: {application/json: {schema: {type: string}}}", `"a"`, "/x?p=%22a%22"),
		"JSON content empty":  query("content: {application/json: {schema: {type: array}}}", `[]`, "/x?p=%5B%5D"),
		"text content":        query("content: {text/plain: {schema: {type: string}}}", `"a b"`, "/x?p=a%20b"),
		"number for a string": query("schema: {type: string}", "1207", "/x?p=1207"),
		"string for a number": query("schema: {type: integer}", `"12"`, "/x?p=12"),
		"array in a string":   query("schema: {type: array, items: {type: integer}}", `"[1, 2]"`, "/x?p=1&p=2"),
		"unknown format":      query("schema: {type: string, format: date-time}", `"today"`, "/x?p=today"),
		"lookbehind":          query(`schema: {type: string, pattern: "(?<!x)y"}`, `"y"`, "/x?p=y"),
		"dates in an enum":    query("schema: {type: string, enum: [2031-03-04, ON]}", `"2031-03-04"`, "/x?p=2031-03-04"),
		"querystring form":    whole("application/x-www-form-urlencoded", `{"a":"b c","n":[1,2],"z":null}`, "/x?a=b%20c&n=1&n=2"),
		"querystring written": whole("application/x-www-form-urlencoded", `"a=b+c&d=%2F#"`, "/x?a=b+c&d=%2F%23"),
		"querystring JSON":    whole("application/json", `{"a":1}`, "/x?%7B%22a%22%3A1%7D"),
		"querystring text":    whole("text/plain", `"a b&c"`, "/x?a%20b%26c"),
		"default is not sent": {op: params("name: p, in: query, schema: {type: integer, default: 20}"), target: "/x"},
		"names mapped back":   {op: params("name: 'ids[]', in: query, schema: {type: array}", "name: $top, in: query"), args: `{"ids":[1,2],"top":3}`, target: "/x?ids%5B%5D=1&ids%5B%5D=2&%24top=3"},
		"one name, two places": {
			route: "GET /x/{id}", op: params("name: id, in: path", "name: id, in: query"), args: `{"id_path":"a","id_query":"b"}`, target: "/x/a?id=b",
		},
		"shaping is not sent": {args: `{"_fields":"ok","_offset":0}`, target: "/x"},
		"base URL's query":    {base: "/v2/?tenant=a&tenant=b&p=0", op: params("name: p, in: query"), args: `{"p":1}`, target: "/v2/x?p=1&tenant=a&tenant=b"},
	})
}

func TestPaths(t *testing.T) {
	path := func(template, members, value, target string) scene {
		return scene{route: "GET " + template, op: params("name: p, in: path, " + members), args: `{"p":` + value + `}`, target: target}
	}
	scenes := map[string]scene{
		"escaped":          path("/x/{p}/y", "", `"a/b?c#d %41é"`, "/x/a%2Fb%3Fc%23d%20%2541%C3%A9/y"),
		"digits":           path("/x/{p}", "schema: {type: integer}", "9223372036854775807", "/x/9223372036854775807"),
		"zero":             path("/x/{p}", "schema: {type: integer}", "0", "/x/0"),
		"dots in a name":   path("/x/{p}", "", `"..a..b"`, "/x/..a..b"),
		"escaped dots":     path("/x/{p}", "", `"%2e%2e"`, "/x/%252e%252e"),
		"custom verb":      path("/x/{p}:undo", "", `"a"`, "/x/a:undo"),
		"suffix":           path("/x/{p}.json", "", `"a"`, "/x/a.json"),
		"OData key":        path("/Parts('{p}')/$value", "", `"a b"`, "/Parts('a%20b')/$value"),
		"twice":            path("/{p}/{p}", "", `"a"`, "/a/a"),
		"trailing slash":   path("/x/{p}/", "", `"a"`, "/x/a/"),
		"odd literal":      path("/é x/{p}", "", `"a"`, "/%C3%A9%20x/a"),
		"query in the key": path("/x/{p}?list&kind=all", "", `"a"`, "/x/a?list&kind=all"),
		"variable in it":   path("/x?id={p}", "", `"a&b"`, "/x?id=a%26b"),
		"fragment":         path("/x/{p}#second", "", `"a"`, "/x/a"),
		"multi-segment":    path("/x/{p}", "x-multi-segment: true", `"/a b/c%2F?.md"`, "/x/a%20b/c%252F%3F.md"),
		"plus":             path("/v1/{+p}:get", "", `"a/b"`, "/v1/a/b:get"),
		"greedy":           path("/x/{p+}", "", `"a/b"`, "/x/a/b"),
		"pattern":          path("/v1/{p=shelves/*}", "", `"shelves/1"`, "/v1/shelves/1"),
		"JSON content":     path("/x/{p}", "content: {application/json: {schema: {}}}", `{"a":1}`, "/x/%7B%22a%22:1%7D"),
		"Express":          path("/x/:p/:other", "", `"a"`, "/x/a/:other"),
		"with a regexp":    path("/x/{p:[0-9]{3}}/y", "", `"a/b"`, "/x/a%2Fb/y"),
		"with any text":    path("/x/{p: .+}", "", `"a/b"`, "/x/a/b"),
		"marked optional":  path("/x/{p?}", "", `"a"`, "/x/a"),
		"undeclared":       {route: "GET /x/{part-id}", args: `{"part-id":"a"}`, target: "/x/a"},
		"not expanded":     {route: "GET /{a}-{b}", args: `{"a":"{b}","b":"$&"}`, target: "/%7Bb%7D-$&"},
		"base path":        {base: "/a%2Fb/v1", target: "/a%2Fb/v1/x"},
		"root":             {route: "GET /", base: "/v1", target: "/v1/"},
		"repeated prefix":  {route: "GET /api/x", base: "/api", target: "/api/x"},
		"item's parameter": {route: "GET /x/{p}", root: "    parameters: [{name: p, in: path, style: label}]", args: `{"p":"a"}`, target: "/x/.a"},
	}
	for value, reason := range map[string]string{
		`""`: "empty", `[]`: "empty", `null`: "required", `"."`: "segment", `".."`: "segment", `"a/../b"`: "segment", `"..\\a"`: "segment", `["a",".."]`: "segment", `"a\nb"`: "control",
	} {
		for _, members := range (list{"schema: {}", "schema: {}, x-multi-segment: true", "schema: {}, style: label"}) {
			s := path("/x/{p}/y", members, value, "")
			s.refused = reason
			scenes[value+members] = s
		}
	}
	play(t, scenes)
}

func TestHeadersAndCookies(t *testing.T) {
	play(t, map[string]scene{
		"not escaped":  {op: params("name: If-Match, in: header"), args: `{"If-Match":"W/\"a b%\""}`, headers: list{`If-Match: W/"a b%"`}},
		"boolean":      {op: params("name: x-dry, in: header, schema: {type: boolean}"), args: `{"x-dry":false}`, headers: list{"X-Dry: false"}},
		"JSON content": {op: params("name: p, in: header, content: {application/json: {schema: {}}}"), args: `{"p":{"a": "b\n"}}`, headers: list{`P: {"a":"b\n"}`}},
		"line break":   {op: params("name: p, in: header"), args: `{"p":"a\r\nX-More: 1"}`, refused: "control character"},
		"illegal name": {route: "POST /x", op: params("name: 'a b', in: header"), args: `{"a_b":"1"}`, refused: "not one that HTTP allows"},
		"two cookies":  {op: params("name: a, in: cookie", "name: b, in: cookie"), args: `{"a":"eA==","b":"1; c=2"}`, headers: list{"Cookie: a=eA==; b=1%3B%20c=2"}},
		"reserved":     {op: params("name: a, in: cookie, allowReserved: true"), args: `{"a":"x%20y;"}`, headers: list{"Cookie: a=x%20y%3B"}},
		"raw cookie":   {op: params("name: a, in: cookie, style: cookie"), args: `{"a":"1; c=2"}`, refused: `cannot hold ";"`},
		"own headers":  {op: params("name: Content-Type, in: header, required: true", "name: Accept, in: header, required: true"), headers: list{"Content-Type: "}},
		"accept by status": {
			op: "responses: {200: {content: {application/pdf: {}}}, 202: {content: {application/json: {}}}}", headers: list{"Accept: application/json, application/pdf;q=0.5"},
		},
		"produces": {version: "2.0", op: "produces: [application/pdf], responses: {200: {description: d}}", headers: list{"Accept: application/pdf"}},
		"accept":   {op: "responses: {200: {description: d, content: {text/xml: {}, application/vnd.x+json: {}}}}", headers: list{"Accept: application/vnd.x+json"}},
	})
}

func TestSwaggerCollections(t *testing.T) {
	scenes := map[string]scene{}
	for format, separator := range map[string]string{"": ",", "csv": ",", "ssv": " ", "tsv": "\t", "pipes": "|", "multi": "&p="} {
		escaped := "1" + strings.NewReplacer(" ", "%20", "\t", "%09", "|", "%7C").Replace(separator) + "2"
		for in, s := range map[string]scene{
			"query":    {target: "/x?p=" + escaped},
			"formData": {route: "POST /x", body: "p=" + escaped},
			"path":     {route: "GET /x/{p}", target: "/x/" + escaped},
			"header":   {headers: list{"P: 1" + separator + "2"}},
		} {
			if format != "multi" || in == "query" || in == "formData" {
				s.version, s.args = "2.0", `{"p":[1,2]}`
				s.op = params("name: p, type: array, items: {type: integer}, collectionFormat: '" + format + "', in: " + in)
				scenes[in+" "+format] = s
			}
		}
	}
	play(t, scenes)
}

func TestValidation(t *testing.T) {
	search := params("name: shape, in: query, required: true, schema: {type: string, enum: [hex, torx]}", "name: limit, in: query, schema: {type: integer, maximum: 50}")
	order := takes("application/json", "schema: {type: object, required: [to], properties: {to: {type: string}, lines: {type: array, items: {type: object, properties: {n: {type: integer}}}}}}")
	deep := params("name: p, in: query, style: deepObject, schema: {type: object}")
	pet := takes("application/json", "schema: {oneOf: [{properties: {kind: {const: cat}}}, {required: [bark, tail], properties: {kind: {const: dog}}}]}")
	play(t, map[string]scene{
		"branch by its tag": {route: "POST /x", op: pet, args: `{"body":{"kind":"dog"}}`, refused: "body.bark: is required", omits: list{"cat"}},
		"unknown tag":       {route: "POST /x", op: pet, args: `{"body":{"kind":"eel"}}`, refused: `body.kind: must be one of "cat", "dog", not "eel"`},
		"all at once":       {op: search, args: `{"shape":"flat","limit":51,"limt":1}`, refused: "nothing was sent", says: list{"torx", "50", "limt: unknown argument", `"limit"`}},
		"missing":           {op: search, refused: "shape: ", says: list{"required", "hex"}},
		"nested":            {route: "POST /x", op: order, args: `{"to":"a","lines":[{"n":1},{"n":"two"}]}`, refused: "lines[1].n"},
		"required field":    {route: "POST /x", op: order, args: `{"lines":[]}`, refused: "to: "},
		"duplicate key":     {op: search, args: `{"shape":"hex","shape":"flat"}`, refused: "duplicate"},
		"no object":         {op: search, args: `[1]`, refused: "must be a JSON object"},
		"all in a string":   {op: search, args: `"{\"shape\": \"hex\"}"`, target: "/x?shape=hex"},
		"null arguments":    {args: "null", target: "/x"},
		"exclusive bound":   {version: "3.0.3", op: params("name: p, in: query, schema: {type: number, maximum: 1, exclusiveMaximum: true}"), args: `{"p":1}`, refused: "p: "},
		"too deep":          {op: deep, args: `{"p":` + strings.Repeat(`{"a":`, 40) + "1" + strings.Repeat("}", 41), refused: "32 levels"},
		"names multiply":    {op: deep, args: `{"p":{"` + strings.Repeat("k", 100_000) + `":[` + strings.Repeat("0,", 1000) + `0]}}`, refused: "32 MiB of names"},
	})
}
