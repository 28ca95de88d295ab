package mock_test

import (
	"strings"
	"testing"
)

const schemas = `
components:
  schemas:
    Ints: {type: array, items: {type: integer}, maxItems: 3}
    Point: {type: object, required: [x], properties: {x: {type: integer}, tags: {type: array, items: {type: boolean}}}}
`

func TestParameterStyles(t *testing.T) {
	const ints, point = "schema: {$ref: '#/components/schemas/Ints'}", "schema: {$ref: '#/components/schemas/Point'}"
	// Each bad value is a good one with "1" changed to "z".
	for _, c := range []struct{ parameter, sent string }{
		{"in: path, schema: {type: integer}", "/1"},
		{"in: path, schema: {enum: [1, 2]}", "/1"},
		{"in: path, " + ints, "/1,2"},
		{"in: path, " + point, "/x,1"},
		{"in: path, explode: true, " + point, "/x=1"},
		{"in: path, style: label, " + ints, "/.1,2"},
		{"in: path, style: label, explode: true, " + ints, "/.1.2"},
		{"in: path, style: matrix, schema: {type: number}", "/;p=1.5"},
		{"in: path, style: matrix, " + ints, "/;p=1,2"},
		{"in: path, style: matrix, explode: true, " + ints, "/;p=1;p=2"},
		{"in: path, style: matrix, explode: true, " + point, "/;x=1"},
		{"in: query, schema: {type: string, pattern: '^1 2$'}", "?p=1+2"},
		{"in: query, schema: {anyOf: [{type: integer}, {enum: [all]}]}", "?p=1"},
		{"in: query, " + ints, "?p=1"},
		{"in: query, " + ints, "?p=1&p=2"},
		{"in: query, explode: false, " + ints, "?p=1,2"},
		{"in: query, explode: false, " + ints, "?p=1%2C2"},
		{"in: query, explode: false, schema: {type: array, items: {enum: ['1,2']}}", "?p=1%2C2,1%2C2"},
		{"in: query, style: spaceDelimited, " + ints, "?p=1%202"},
		{"in: query, style: pipeDelimited, " + ints, "?p=1%7C2"},
		{"in: query, " + point, "?x=1&tags=true&tags=false"},
		{"in: query, explode: false, " + point, "?p=x,1"},
		{"in: query, style: deepObject, " + point, "?p[x]=1&p%5Btags%5D[0]=true"},
		{"in: query, style: deepObject, schema: {type: array, items: {$ref: '#/components/schemas/Point'}}", "?p[][x]=2&p[][x]=1"},
		{"in: query, schema: {properties: {at: {items: {$ref: '#/components/schemas/Point'}}}}", "?at=[%7B%22x%22:1%7D]"},
		{"in: query, " + point, "?x=1&x=2&tags=[true]"},
		{"in: query, content: {application/json: {" + point + "}}", "?p=%7B%22x%22:1%7D"},
		{"in: querystring, content: {application/x-www-form-urlencoded: {" + point + "}}", "?x=1"},
		{"in: header, schema: {type: integer}", " p: 1"},
		{"in: header, " + ints, " P: 2, 1"},
		{"in: header, explode: true, " + point, " P: x=1"},
		{"in: cookie, schema: {type: integer}", " Cookie: a=b; p=1"},
		{"in: cookie, " + ints, " Cookie: p=2; p=1"},
		{"in: cookie, explode: false, " + point, " Cookie: p=x,1"},
	} {
		path := "/a"
		if c.sent[0] == '/' {
			path += "/{p}"
		}
		handler := serve(t, schemas+"paths: {'"+path+"': {get: {parameters: [{name: p, required: true, "+c.parameter+"}]}}}")
		try := func(sent string) string {
			target, header, _ := strings.Cut(sent, " ")
			return brief(send(handler, "GET /a"+target, "", header))
		}
		expect(t, c.parameter+" "+c.sent, try(c.sent), "200")
		if got := try(strings.ReplaceAll(c.sent, "1", "z")); !strings.HasPrefix(got, "422 ") || !strings.Contains(got, "must") {
			t.Errorf("%s: a bad value gave %s", c.parameter, got)
		}
		// An object of optional parameters can be left out.
		isBundle := !strings.HasPrefix(c.sent, "?p") && strings.Contains(c.parameter, "{properties")
		if got := try(""); path == "/a" && !isBundle && !strings.Contains(got, "p: is required") {
			t.Errorf("%s: no value gave %s", c.parameter, got)
		}
	}
}

func TestBodies(t *testing.T) {
	handler := serve(t, schemas+`
    Pet:
      type: object
      required: [id, name]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string}
        age: {type: [integer, "null"], minimum: 0}
        toys: {$ref: '#/components/schemas/Ints'}
        home: {$ref: '#/components/schemas/Point'}
        photo: {type: string, format: binary}
paths:
  /pets:
    post:
      requestBody:
        required: true
        content:
          application/json: &pet {schema: {$ref: '#/components/schemas/Pet'}}
          application/x-www-form-urlencoded: *pet
          multipart/form-data: *pet
          application/jsonl: {itemSchema: {type: integer}}
          text/plain: {schema: {type: string, maxLength: 3}}
          image/*: {}
    put: {requestBody: {content: {application/json: *pet}}}
`)
	const json, form, multipart = "application/json", "application/x-www-form-urlencoded", "multipart/form-data; boundary=B"
	part := func(name, value string) string {
		return "--B\r\nContent-Disposition: form-data; name=" + name + "\r\n\r\n" + value + "\r\n"
	}
	for _, c := range []struct{ mediaType, body, want string }{
		{"Application/JSON; charset=utf-8", ` {"name":"a","age":null}`, "200"},
		{json, `{"age":"1"}`, `422 body.age: must be an integer or null, not "1"; body.name: is required (a string)`},
		{json, `{"name":`, "422 body: is not valid JSON"},
		{json, "", "422 body: is required"},
		{form, "name=%5B7%5D&age=3&toys=1&toys=2&home[x]=1", "200"},
		{form, `name=a&toys=[1,2]&home={"x":1}`, "200"},
		{form, "name=a&toys=1&x=1", "200"},
		{form, "age=-1&toys=z", `422 body.age: must be at least 0, not -1; body.toys[0]: must be an integer, not "z"; body.name: is required (a string)`},
		{multipart, part("name", "a") + part("home", `{"x":1}`) + part("photo", "\xff\x00") + "--B--", "200"},
		{multipart, part("name", "a") + part("home", `{}`) + "--B--", "422 body.home.x: is required (an integer)"},
		{multipart, part("name", "a"), "422 body: is not valid multipart"},
		{"application/jsonl", "1\n2\n", "200"},
		{"application/jsonl", "1\ntrue\n", "422 body[1]: must be an integer, not true"},
		{"text/plain", "long", "422 body: takes at most 3 characters, and has 4"},
		{"image/png", "\x89PNG", "200"},
		{"image/png", strings.Repeat("x", 32<<20+1), "413 the body is larger than 32 MiB"},
		{"text/xml", "<a/>", "415 header Content-Type: must be application/json or "},
	} {
		if got := brief(send(handler, "POST /pets", c.body, "Content-Type: "+c.mediaType)); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s %.80q:\n got %s\nwant %s", c.mediaType, c.body, got, c.want)
		}
	}
	expect(t, "optional body", brief(send(handler, "PUT /pets", "")), "200")
}

func TestRefusalListsEveryProblem(t *testing.T) {
	handler := serve(t, `
paths:
  /a/{id}:
    post:
      parameters:
        - {name: id, in: path, schema: {type: integer}}
        - {name: on, in: query, schema: {type: boolean}}
        - {name: X-Key, in: header, required: true}
      requestBody: {content: {application/json: {}}}
`)
	expect(t, "refusal", brief(send(handler, "POST /a/x?on=maybe&unknown=1", "a", "Content-Type: text/plain")),
		`415 path id: must be an integer, not "x"; query on: must be a boolean, not "maybe"; header X-Key: is required; `+
			`header Content-Type: must be application/json, not "text/plain"`)
}

func TestDocumentDecidesOverExtension(t *testing.T) {
	handler := serve(t, `
paths:
  /a:
    get:
      parameters:
        - {name: n, in: query, required: true, schema: {type: integer}}
        - {name: e, in: query, allowEmptyValue: true, schema: {type: integer}}
      x-mcp: {arguments: {n: {name: count, default: 1, schema: {maximum: 5}}}}
`)
	expect(t, "beyond the guard", brief(send(handler, "GET /a?n=9&e=", "")), "200")
	expect(t, "without the default", brief(send(handler, "GET /a", "")), "422 query n: is required (an integer)")
}
