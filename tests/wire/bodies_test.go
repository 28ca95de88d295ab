package wire

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
)

const (
	jsonType      = "application/json"
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
	binary        = "{type: string, format: binary}"
	png           = "\x89PNG\r\n\x1a\n\x00\xff"
	pngBase64     = "iVBORw0KGgoA/w=="
)

// post sends a body, and expects its declared type unless that has a boundary.
func post(mediaType, members, args, body string) scene {
	s := scene{route: "POST /x", op: takes(mediaType, members), args: args, body: body}
	if mediaType != multipartType {
		s.headers = list{"Content-Type: " + mediaType}
	}
	return s
}

func (s scene) sentAs(mediaType string) scene {
	s.headers = list{"Content-Type: " + mediaType}
	return s
}

func (s scene) refusing(reason string) scene {
	s.refused = reason
	return s
}

func TestJSONBodies(t *testing.T) {
	const open = "schema: {type: object, properties: {$id: {type: integer}}, additionalProperties: true}"
	play(t, map[string]scene{
		"digits and text":       post(jsonType, object("n: {type: number}, s: {type: string}"), `{"n":12345678901234567890.10,"s":"é 007"}`, `{"n":12345678901234567890.10,"s":"é 007"}`),
		"null, not default":     post(jsonType, object("a: {type: [string, 'null']}, b: {default: 1}"), `{"a":null}`, `{"a":null}`),
		"empty values":          post(jsonType, object("a: {type: array}, o: {type: object}, s: {type: string}"), `{"a":[],"o":{},"s":""}`, `{"a":[],"o":{},"s":""}`),
		"mended":                post(jsonType, object("b: {type: boolean}, a: {type: array}, s: {type: string}"), `{"b":"true","a":"[1, 2]","s":"[3]"}`, `{"b":true,"a":[1,2],"s":"[3]"}`),
		"mended twice":          post(jsonType, object("o: {type: object}"), `{"o":"{\"a\":1,\"a\":2}"}`, "").refusing("o: "),
		"vendor type":           post("application/vnd.api+json; ext=bulk", object("a: {}"), `{"a":1}`, `{"a":1}`),
		"patch":                 post("application/json-patch+json", "schema: {type: array}", `{"body":[{"op":"remove"}]}`, `[{"op":"remove"}]`),
		"any type":              post("*/*", object("a: {}"), `{"a":1}`, `{"a":1}`).sentAs(jsonType),
		"string":                post(jsonType, "schema: {type: string}", `{"body":"a"}`, `"a"`),
		"false":                 post(jsonType, "schema: {type: boolean}", `{"body":false}`, `false`),
		"null":                  post(jsonType, "schema: {type: [integer, 'null']}", `{"body":null}`, `null`),
		"map":                   post(jsonType, "schema: {additionalProperties: {type: integer}}", `{"body":{"a.b":1}}`, `{"a.b":1}`),
		"overlapping union":     post(jsonType, "schema: {oneOf: [{properties: {a: {}}}, {properties: {b: {}}}]}", `{"body":{"b":1}}`, `{"b":1}`),
		"allOf":                 post(jsonType, "schema: {allOf: [{properties: {a: {}}}, {properties: {b: {}}}]}", `{"a":1,"b":2}`, `{"a":1,"b":2}`),
		"readOnly":              post(jsonType, "schema: {required: [id], properties: {id: {readOnly: true}, a: {}}}", `{"a":1}`, `{"a":1}`),
		"field named body":      post(jsonType, object("body: {type: string}"), `{"body":"a"}`, `{"body":"a"}`),
		"open":                  post(jsonType, open, `{"more":2,"id":1}`, `{"$id":1,"more":2}`),
		"open, wire name":       post(jsonType, open, `{"$id":"unchecked"}`, "").refusing("$id: unknown argument"),
		"optional":              {route: "POST /x", op: takes(jsonType, object("a: {}")), headers: list{"Content-Type: " + jsonType}, body: "{}"},
		"optional, on a GET":    {op: takes(jsonType, object("a: {}")), headers: list{"Content-Type: "}},
		"optional, not empty":   {route: "POST /x", op: takes(jsonType, "schema: {required: [a], properties: {a: {}}}"), headers: list{"Content-Type: ", "Content-Length: 0"}},
		"optional, on a DELETE": {route: "DELETE /x", op: takes(jsonType, object("a: {}")), headers: list{"Content-Type: "}},
		"optional list":         {route: "POST /x", op: takes(jsonType, "schema: {type: array}"), headers: list{"Content-Type: ", "Content-Length: 0"}},
		"required, empty":       {route: "POST /x", op: "requestBody: {required: true, content: {application/json: {" + object("a: {}") + "}}}", body: "{}"},
		"JSON preferred":        {route: "PUT /x", op: "requestBody: {content: {application/xml: {}, application/json: {" + object("a: {}") + "}}}", args: `{"a":1}`, body: `{"a":1}`},
		"clash":                 {route: "PUT /x/{id}", op: takes(jsonType, object("id: {}")), args: `{"id":"a","body":{"id":"b"}}`, target: "/x/a", body: `{"id":"b"}`},
		"on a GET":              {op: takes(jsonType, object("a: {}")), args: `{"a":1}`, body: `{"a":1}`},
		"on a DELETE":           {route: "DELETE /x", op: params("name: q, in: query") + ", " + takes(jsonType, object("a: {}")), args: `{"a":1,"q":2}`, target: "/x?q=2", body: `{"a":1}`},
		"on a QUERY":            {version: "3.2.0", route: "QUERY /x", op: takes(jsonType, object("a: {}")), args: `{"a":1}`, body: `{"a":1}`},
		"Swagger":               {version: "2.0", route: "POST /x", op: params("name: b, in: body, " + object("a: {}")), args: `{"a":1}`, body: `{"a":1}`},
		"as in Swagger":         {route: "POST /x", op: params("name: b, in: body, " + object("a: {}")), args: `{"a":1}`, body: `{"a":1}`},
		"no content":            {route: "POST /x", op: "requestBody: {" + object("a: {}") + "}", args: `{"a":1}`, body: `{"a":1}`},
		"recursive": {
			route: "POST /x", op: takes(jsonType, "schema: {$ref: '#/components/schemas/N'}"), root: "components: {schemas: {N: {properties: {next: {$ref: '#/components/schemas/N'}}}}}",
			args: `{"next":{"next":{"next":{}}}}`, body: `{"next":{"next":{"next":{}}}}`,
		},
		"lines":         post("application/x-ndjson", "schema: {type: array}", `{"body":[{"a": 1},"b"]}`, "{\"a\":1}\n\"b\"\n"),
		"lines as text": post("application/jsonl", "schema: {type: string}", `{"body":"{}\n{}\n"}`, "{}\n{}\n"),
		"sequence":      post("application/json-seq", "itemSchema: {type: integer}", `{"body":[1,2]}`, "\x1e1\n\x1e2\n"),
	})
}

func TestForms(t *testing.T) {
	field := func(encoding, value, body string) scene {
		return post(formType, object("p: {}")+", encoding: {p: {"+encoding+"}}", `{"p":`+value+`}`, body)
	}
	part := func(encoding, value, body string) scene {
		return post(multipartType, object("p: {type: [string, object, array, boolean]}")+", encoding: {p: {"+encoding+"}}", `{"p":`+value+`}`, body)
	}
	play(t, map[string]scene{
		"escaped":       field("", `"+1 &=é\n"`, "p=%2B1%20%26%3D%C3%A9%0A"),
		"repeated":      field("", `[true,1.50]`, "p=true&p=1.50"),
		"null clears":   field("", `null`, "p="),
		"object":        field("", `{"a":1}`, "p=%7B%22a%22%3A1%7D"),
		"joined":        field("explode: false", `[1,2]`, "p=1,2"),
		"exploded":      field("explode: true", `{"a":1,"b":2}`, "a=1&b=2"),
		"reserved":      field("allowReserved: true", `"a/b"`, "p=a/b"),
		"JSON":          field("contentType: application/json", `["a"]`, "p=%5B%22a%22%5D"),
		"nested":        field("style: deepObject, explode: true", `[{"to":{"id":7},"note":null}]`, "p%5B0%5D%5Bto%5D%5Bid%5D=7&p%5B0%5D%5Bnote%5D="),
		"map":           post(formType, "schema: {additionalProperties: true}", `{"body":{"a b":1}}`, "a%20b=1"),
		"no object":     post(formType, "schema: {}", `{"body":[1]}`, "").refusing("must be an object"),
		"text part":     part("", `"é"`, "name=\"p\" = é\n"),
		"many parts":    part("", `[1,true]`, "name=\"p\" = 1\nname=\"p\" = true\n"),
		"object parts":  part("", `[{"a":1},{}]`, "name=\"p\" application/json = {\"a\":1}\nname=\"p\" application/json = {}\n"),
		"typed part":    part("contentType: 'text/csv; charset=iso-8859-1'", `"é"`, "name=\"p\" text/csv; charset=iso-8859-1 = \xe9\n"),
		"styled part":   part("style: deepObject", `{"a":"b c"}`, "name=\"p[a]\" = b c\n"),
		"unnamed parts": {route: "POST /x", op: takes("multipart/mixed", "schema: {type: array}"), args: `{"body":[{"a":1},"b"]}`, body: "part application/json = {\"a\":1}\npart = b\n"},
		"listed part":   part("contentType: 'application/xml, application/json'", `{}`, "name=\"p\" application/json = {}\n"),
		"Swagger parts": {
			version: "2.0", route: "POST /x", op: "consumes: ['multipart/form-data; charset=utf-8'], " + params("name: n, in: formData, type: integer"), args: `{"n":1}`, body: "name=\"n\" = 1\n",
		},
		"Swagger file": {
			version: "2.0", route: "POST /x", op: params("name: f, in: formData, type: file", "name: n, in: formData, type: integer"),
			args: `{"f":{"text":"a","filename":"a.csv","content_type":"text/csv"},"n":1}`, body: "name=\"f\"; filename=\"a.csv\" text/csv = a\nname=\"n\" = 1\n",
		},
	})
}

func TestTextAndBinaryBodies(t *testing.T) {
	const text = "schema: {type: string}"
	play(t, map[string]scene{
		"text":        post("text/plain", text, `{"body":"\"é\"\r\n"}`, "\"é\"\r\n"),
		"XML":         post("application/xml", object("a: {}"), `{"body":"<a/>"}`, "<a/>"),
		"number":      post("text/plain", "schema: {type: integer}", `{"body":7}`, "7"),
		"Latin-1":     post("text/plain; charset=ISO-8859-1", text, `{"body":"é"}`, "\xe9"),
		"Shift JIS":   post("text/csv; charset=Shift_JIS", text, `{"body":"あ"}`, "\x82\xa0"),
		"UTF-16":      post("text/plain; charset=utf-16", text, `{"body":"a"}`, "\xff\xfea\x00"),
		"not in it":   post("text/plain; charset=ISO-8859-1", text, `{"body":"あ"}`, "").refusing("cannot be written in iso-8859-1"),
		"bare string": post("application/octet-stream", "schema: "+binary, `{"body":"/etc/hosts"}`, "/etc/hosts"),
		"base64":      post("image/png", "", `{"body":{"base64":"`+pngBase64+`"}}`, png),
		"data URL":    post("image/png", "", `{"body":{"base64":"data:image/png;base64,`+pngBase64+`"}}`, png),
		"URL base64":  post("image/*", "", `{"body":{"base64":"iVBORw0K\nGgoA_w"}}`, png).sentAs("image/png"),
		"one of several": {
			route: "POST /x", op: "requestBody: {content: {image/gif: {}, image/png: {}}}", args: `{"body":{"base64":"` + pngBase64 + `"}}`, headers: list{"Content-Type: image/png"},
		},
		"bad base64":  post("image/png", "", `{"body":{"base64":"!"}}`, "").refusing("body: base64: illegal"),
		"two sources": post("image/png", "", `{"body":{"base64":"","text":""}}`, "").refusing("exactly one"),
		"unknown key": post("image/png", "", `{"body":{"url":"x"}}`, "").refusing("url: unknown key"),
		"bad type":    post("image/png", "", `{"body":{"text":"","content_type":"a/b\r\nX: 1"}}`, "").refusing("not a media type"),
	})
}

func TestFileFields(t *testing.T) {
	const file = "name=\"f\"; filename=\"f\" text/plain; charset=utf-8 = a\n"
	field := func(schema, value, body string) scene {
		return post(multipartType, object("f: "+schema+", n: {type: integer}"), `{"f":`+value+`,"n":1}`, body+"name=\"n\" = 1\n")
	}
	typed := func(listed, value, body string) scene {
		return post(multipartType, object("f: "+binary)+", encoding: {f: {contentType: '"+listed+"'}}", `{"f":`+value+`}`, "name=\"f\"; filename=\"f\" "+body+"\n")
	}
	const oneOrMany, orLink = "{anyOf: [" + binary + ", {type: array, items: " + binary + "}]}", "{oneOf: [" + binary + ", {type: string}]}"
	play(t, map[string]scene{
		"one":            field(oneOrMany, `"a"`, file),
		"or many":        field(oneOrMany, `["a",{"text":"a"}]`, file+file),
		"a link":         field(orLink, `"a"`, "name=\"f\" = a\n"),
		"or a file":      field(orLink, `{"text":"a"}`, file),
		"both in a list": field("{type: array, items: "+orLink+"}", `["id",{"text":"a"}]`, "name=\"f\" = id\n"+file),
		"null":           field("{anyOf: ["+binary+", {type: 'null'}]}", `null`, ""),
		"no type":        field("{}", `"a"`, file),
		"any name":       post(multipartType, "schema: {properties: {n: {type: integer}}, additionalProperties: "+binary+"}", `{"n":1,"f":"a"}`, "name=\"n\" = 1\n"+file),
		"first listed":   typed("text/csv, application/json", `"a"`, "text/csv = a"),
		"listed as seen": typed("image/png, image/gif", `"GIF89a"`, "image/gif = GIF89a"),
		"in a range":     typed("application/pdf, image/*", `"GIF89a"`, "image/gif = GIF89a"),
	})
}

// Tool arguments name local files only inside the files folder.
func TestUploads(t *testing.T) {
	outside := t.TempDir()
	folder := filepath.Join(outside, "files")
	for _, err := range []error{
		os.MkdirAll(filepath.Join(folder, "sub"), 0o700),
		os.WriteFile(filepath.Join(folder, "sub", "a.png"), []byte("pixels"), 0o600),
		os.WriteFile(filepath.Join(folder, "huge"), nil, 0o600),
		os.Truncate(filepath.Join(folder, "huge"), 128<<20+1),
		os.WriteFile(filepath.Join(outside, "private"), []byte("private"), 0o600),
		os.Symlink(filepath.Join(outside, "private"), filepath.Join(folder, "link")),
		os.Symlink("..", filepath.Join(folder, "up")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	upload := func(value, body string) scene {
		s := post(multipartType, object("f: "+binary), `{"f":`+value+`}`, body)
		s.options = bridge.Options{Files: folder}
		return s
	}
	path := func(name string) scene {
		return upload(fmt.Sprintf(`{"path":%q}`, name), "name=\"f\"; filename=\"a.png\" image/png = pixels\n")
	}
	play(t, map[string]scene{
		"inline":         upload(`"a,b"`, "name=\"f\"; filename=\"f\" text/plain; charset=utf-8 = a,b\n"),
		"base64":         upload(`{"base64":"R0lGODlh/w==","path":null}`, "name=\"f\"; filename=\"f\" image/gif = GIF89a\xff\n"),
		"odd name":       upload(`{"text":"","filename":"é\"\r\n.png"}`, "name=\"f\"; filename=\"é%22%0D%0A.png\" image/png = \n"),
		"relative":       path("sub/a.png"),
		"absolute":       path(filepath.Join(folder, "sub", "a.png")),
		"dots":           path("../private").refusing("escapes"),
		"absolute, out":  path(filepath.Join(outside, "private")).refusing("escapes"),
		"symlink":        path("link").refusing("escapes"),
		"symlinked path": path("up/private").refusing("escapes"),
		"folder":         path("sub").refusing("not a plain file"),
		"missing":        path("none").refusing(`"none" cannot be read`),
		"too large":      path("huge").refusing("128 MiB"),
		"no folder":      post(multipartType, object("f: "+binary), `{"f":{"path":"a"}}`, "").refusing("HINT: files"),
		"several": post(multipartType, object("f: {type: array, items: "+binary+"}")+", encoding: {f: {contentType: text/csv}}", `{"f":["1","2"]}`,
			"name=\"f\"; filename=\"f\" text/csv = 1\nname=\"f\"; filename=\"f\" text/csv = 2\n"),
		"as in 3.1": post(multipartType, object("f: {type: string, contentMediaType: application/octet-stream}"), `{"f":{"text":"a","content_type":"a/b"}}`, "name=\"f\"; filename=\"f\" a/b = a\n"),
	})
}

func TestAMisplacedBodyIsToldWhereItGoes(t *testing.T) {
	const inside = `spec: unknown argument; put it inside body, as in {"body":{"spec":…}}`
	const directly = "pass its fields directly"
	fields := takes(jsonType, object("spec: {}"))
	clashing := params("name: id, in: query") + "," + takes(jsonType, object("id: {}, spec: {}"))
	open := params("name: force, in: query") + "," + takes(jsonType, "schema: {type: object}")
	advises := func(op, args, advice string) scene {
		return scene{route: "PATCH /x", op: op, args: args, refused: advice, omits: list{wayOn}}
	}
	play(t, map[string]scene{
		"a declared field":    advises(clashing, `{"spec":1}`, inside),
		"any field":           advises(open, `{"spec":1}`, inside),
		"wrapped":             advises(fields, `{"body":{"spec":1}}`, directly),
		"wrapped in a string": advises(fields, `{"body":"{\"spec\":1}"}`, directly),
		"an untyped body":     advises(takes(jsonType, ""), `{"spec":1}`, inside),

		"a slip":             {route: "PATCH /x", op: open, args: `{"forse":true}`, refused: `did you mean "force"`},
		"an undeclared name": {route: "PATCH /x", op: clashing, args: `{"other":1}`, refused: wayOn},
		"another body":       {route: "PATCH /x", op: fields, args: `{"body":{"other":1}}`, refused: wayOn},
	})
}
