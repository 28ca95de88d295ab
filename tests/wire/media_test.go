package wire

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/mock"
)

const (
	jsonPatch  = "application/json-patch+json"
	mergePatch = "application/merge-patch+json"
	strategic  = "application/strategic-merge-patch+json"
	apply      = "application/apply-patch+yaml"
	operations = `[{"op":"add","path":"/a","value":3}]`
	namedFile  = `{"text":"hi","filename":"a.csv","content_type":"text/csv"}`
)

// playWithMock also holds the document's mock to accepting what the bridge sends.
func playWithMock(t *testing.T, scenes map[string]scene) {
	for name, s := range scenes {
		if s.refused == "" && !strings.Contains(s.args, "_unchecked") {
			s.api = answers{must(mock.New(load(t, s.document()))).ServeHTTP}
			scenes[name] = s
		}
	}
	play(t, scenes)
}

// offers declares a body that has one schema in several media types.
func offers(members string, mediaTypes ...string) string {
	var content []string
	for _, mediaType := range mediaTypes {
		content = append(content, fmt.Sprintf("%q: {%s}", mediaType, members))
	}
	return "requestBody: {content: {" + strings.Join(content, ", ") + "}}"
}

func patch(op, args, body string) scene {
	return scene{route: "PATCH /x", op: op, args: args, body: body}
}

func part(name string) string { return `name="` + name + `"; filename="a.csv" text/csv = hi` + "\n" }

func TestPatchesFollowTheValue(t *testing.T) {
	const bare = "schema: {type: object}"
	const strict = "schema: {type: object, required: [a], properties: {a: {type: string}, o: {type: object, required: [k], properties: {k: {type: string}, n: {type: integer}}}}}"
	const listed = "schema: {type: array, items: {type: object, properties: {op: {type: string}, value: {type: object}}}}"
	kubernetes := offers(bare, apply, jsonPatch, mergePatch, strategic)
	listFirst := "requestBody: {content: {" + jsonPatch + ": {" + listed + "}, " + mergePatch + ": {" + strict + "}}}"
	swagger := func(args, body string) scene {
		s := patch("consumes: ["+jsonPatch+", "+mergePatch+", "+strategic+", "+apply+"], "+params("name: body, in: body, required: true, "+bare), args, body)
		s.version = "2.0"
		return s
	}
	masked := func(parameter string) string { return params(parameter) + ", " + takes(jsonType, strict) }
	playWithMock(t, map[string]scene{
		"strategic first":     patch(kubernetes, `{"body":{"a":null}}`, `{"a":null}`).sentAs(strategic),
		"plain merge":         patch(offers(bare, apply, jsonPatch, mergePatch), `{"body":{"a":1}}`, "").sentAs(mergePatch),
		"never apply":         patch(offers(bare, apply, jsonType), `{"body":{"a":1}}`, "").sentAs(jsonType),
		"nothing given":       patch(kubernetes, "", "{}").sentAs(strategic),
		"list":                patch(kubernetes, `{"body":`+operations+`}`, operations).sentAs(jsonPatch),
		"list in a string":    patch(kubernetes, `{"body":"[]"}`, "[]").sentAs(jsonPatch),
		"Swagger object":      swagger(`{"body":{"a":1}}`, `{"a":1}`).sentAs(strategic),
		"Swagger list":        swagger(`{"body":`+operations+`}`, operations).sentAs(jsonPatch),
		"object, list first":  patch(listFirst, `{"body":{"a":null}}`, `{"a":null}`).sentAs(mergePatch),
		"any value":           patch(listFirst, `{"body":`+operations+`}`, operations).sentAs(jsonPatch),
		"object, list schema": patch(offers(listed, jsonPatch, mergePatch), `{"body":{"a":1}}`, "").sentAs(mergePatch),
		"fields":              patch(offers(strict, jsonType, mergePatch, jsonPatch), `{"a":"b"}`, `{"a":"b"}`).sentAs(mergePatch),
		"list beside fields":  patch(offers(strict, jsonType, jsonPatch), `{"body":`+operations+`}`, operations).sentAs(jsonPatch),
		"not both":            patch(offers(strict, jsonType, jsonPatch), `{"a":"b","body":[]}`, "").refusing("cannot be sent beside body"),
		"JSON for an object":  patch(offers(strict, jsonPatch, "text/json"), `{"a":"b"}`, "").sentAs("text/json"),
		"a bulk change":       patch(takes(jsonType, "schema: {type: array}"), `{"body":[{"id":1}]}`, "").sentAs(jsonType),
		"nothing required":    patch(takes(mergePatch, strict), `{"o":{"n":null}}`, `{"o":{"n":null}}`),
		"types still count":   patch(takes(mergePatch, strict), `{"o":{"n":"x"}}`, "").refusing("o.n: must be an integer"),
		"plain JSON is whole": patch(takes(jsonType, strict), `{"o":{}}`, "").refusing("a: is required"),
		"update mask":         patch(masked("name: update_mask, in: query"), `{"update_mask":"o","o":null}`, `{"o":null}`),
		"mask by its format":  patch(masked("name: m, in: query, schema: {format: google-fieldmask}"), `{"m":"o","o":{}}`, `{"o":{}}`),
		"read mask":           patch(masked("name: readMask, in: query, schema: {format: field-mask}"), `{"o":null}`, "").refusing("a: is required"),
		"mask in the body":    patch(takes(jsonType, "schema: {required: [a], properties: {a: {}, updateMask: {}}}"), `{"updateMask":"a"}`, ""),
		"apply when asked":    patch(kubernetes, `{"body":{"a":1},"_content_type":"`+apply+`"}`, `{"a":1}`).sentAs(apply),
		"apply as YAML":       patch(kubernetes, `{"body":"a: 1\n","_content_type":"`+apply+`"}`, "a: 1\n").sentAs(apply),
		"merge when asked":    patch(kubernetes, `{"body":{},"_content_type":"`+mergePatch+`"}`, "{}").sentAs(mergePatch),
	})
}

func TestTheMediaTypeCanBeChosen(t *testing.T) {
	fields := object("a: {type: string}")
	send := func(op, args, body string) scene { return scene{route: "POST /x", op: op, args: args, body: body} }
	several := offers(fields, jsonType, formType, "application/xml")
	playWithMock(t, map[string]scene{
		"form":            send(several, `{"a":"b","_content_type":"`+formType+`"}`, "a=b").sentAs(formType),
		"XML":             send(several, `{"body":"<a/>","_content_type":"application/xml"}`, "<a/>").sentAs("application/xml"),
		"XML from fields": send(several, `{"a":"b","_content_type":"application/xml"}`, "").refusing("its content goes in body"),
		"with a charset":  send(several, `{"a":"b","_content_type":"Application/JSON; charset=utf-8"}`, `{"a":"b"}`).sentAs("Application/JSON; charset=utf-8"),
		"not offered":     send(several, `{"a":"b","_content_type":"a/b+json"}`, "").refusing("takes application/json, application/x-www-form-urlencoded, application/xml"),
		"waived":          send(several, `{"a":"b","_content_type":"a/b+json","_unchecked":true}`, `{"a":"b"}`).sentAs("a/b+json"),
		"no media type":   send(several, `{"_content_type":"a/b\r\nX: 1","_unchecked":true}`, "").refusing("must be one media type"),
		"in a range":      send(takes("*/*", fields), `{"body":"a: b","_content_type":"application/yaml"}`, "a: b").sentAs("application/yaml"),
		"of a file":       send(offers("", "image/png", "image/gif"), `{"body":"x","_content_type":"image/gif"}`, "x").sentAs("image/gif"),
		"concrete text":   send(offers("schema: {type: string}", "*/*", "text/markdown"), `{"body":"# a"}`, "# a").sentAs("text/markdown"),
		"concrete file":   send(offers("schema: "+binary, "*/*", "application/pdf"), `{"body":"x"}`, "x").sentAs("application/pdf"),
		"concrete JSON":   send(offers(fields, "*/*", "application/vnd.a+json"), `{"a":"b"}`, "").sentAs("application/vnd.a+json"),
	})
}

func TestJSONIsUsedUnlessAFileIsGiven(t *testing.T) {
	model := object("photo: {type: string, format: binary, nullable: true}, tags: {type: array}, data: {}, custom: {type: object}")
	both := offers(model, multipartType, jsonType)
	differing := "requestBody: {required: true, content: {application/json: {schema: {required: [url], properties: {url: {}, f: {type: string}}}}, " +
		"multipart/form-data: {schema: {required: [f], properties: {f: " + binary + "}}}}}"
	noted := patch(both, `{"photo":`+namedFile+`,"tags":[]}`, part("photo"))
	noted.says = list{"Not sent, since an upload cannot hold an empty list: tags."}
	playWithMock(t, map[string]scene{
		"lists and objects":  patch(both, `{"tags":[],"data":{"text":"a"}}`, `{"tags":[],"data":{"text":"a"}}`).sentAs(jsonType),
		"null clears a file": patch(both, `{"photo":null}`, `{"photo":null}`).sentAs(jsonType),
		"data like a file":   patch(both, `{"custom":{"filename":"a","path":"b"}}`, "").sentAs(jsonType),
		"a file":             patch(both, `{"photo":`+namedFile+`,"tags":["a"]}`, part("photo")+"name=\"tags\" = a\n"),
		"an empty list":      noted,
		"an undeclared file": patch(offers(object("f: {type: string}"), jsonType, multipartType), `{"f":`+namedFile+`}`, part("f")),
		"JSON's own fields":  patch(differing, `{"url":"u","f":"aGk="}`, `{"url":"u","f":"aGk="}`),
		"the upload's own":   patch(differing, `{"f":`+namedFile+`}`, part("f")),
		"binary under JSON":  patch(takes(jsonType, object("f: "+binary)), `{"f":`+namedFile+`}`, part("f")),
		"or as its string":   patch(takes(jsonType, object("f: "+binary)), `{"f":"aGk="}`, `{"f":"aGk="}`),
		"binary in a form":   patch(takes(formType, object("f: "+binary)), `{"f":`+namedFile+`}`, part("f")),
		"only JSON":          patch(takes(jsonType, object("f: {}")), `{"f":`+namedFile+`}`, `{"f":`+namedFile+`}`),
	})
}

func TestUploadsHoweverTheyAreDocumented(t *testing.T) {
	named := func(members string) scene {
		return post(multipartType, members, `{"body":{"f":`+namedFile+`,"n":1}}`, part("f")+"name=\"n\" = 1\n")
	}
	field := func(schema string) scene {
		return post(multipartType, object("f: "+schema), `{"f":`+namedFile+`}`, part("f"))
	}
	inOrder := func(members, args, body string) scene {
		return scene{version: "3.2.0", route: "POST /x", op: takes("multipart/mixed", members), args: args, body: body}
	}
	playWithMock(t, map[string]scene{
		"no schema":       named(""),
		"untyped":         named("schema: {}"),
		"any object":      named("schema: {type: object}"),
		"binary":          named("schema: " + binary),
		"a list":          named("schema: {type: array, items: {type: object}}"),
		"the whole body":  post(multipartType, "schema: "+binary, `{"body":`+namedFile+`}`, part("file")),
		"a list of files": post(multipartType, "schema: {type: array, items: "+binary+"}", `{"body":[`+namedFile+`,`+namedFile+`]}`, part("file")+part("file")),
		"text":            field("{type: string, maxLength: 1}"),
		"encoding":        field("{type: string, contentEncoding: binary}"),
		"a class":         field("{type: object, required: [size], properties: {size: {type: integer}}}"),
		"untyped items":   post(multipartType, object("f: {type: array, items: {}}"), `{"f":["a",`+namedFile+`]}`, "name=\"f\" = a\n"+part("f")),
		"no name":         post(multipartType, "", `{"body":{"o":{"text":"a"}}}`, "name=\"o\" application/json = {\"text\":\"a\"}\n"),
		"declared data": post(multipartType, object("o: {type: object, properties: {filename: {}, path: {}}}"), `{"o":{"filename":"a","path":"b"}}`,
			"name=\"o\" application/json = {\"filename\":\"a\",\"path\":\"b\"}\n"),
		"by position": inOrder("schema: {type: array}, prefixEncoding: [{contentType: application/ld+json}, {contentType: image/png}], itemEncoding: {contentType: text/csv}",
			`{"body":[{"a":1},{"base64":"aGk="},"a,b"]}`, "part application/ld+json = {\"a\":1}\npart image/png = hi\npart text/csv = a,b\n"),
		"by item": inOrder("itemSchema: "+binary+", itemEncoding: {contentType: image/png}", `{"body":[{"text":"a"}]}`, "part image/png = a\n"),
	})
}

func TestContentTypesAreNamedWhereTheyMatter(t *testing.T) {
	for op, isListed := range map[string]bool{
		offers(object("a: {}"), mergePatch, apply):                                    true,
		offers("schema: {type: string}", "text/plain", "text/markdown"):               true,
		offers(object("a: {}"), jsonType, "text/json", formType, "application/xml"):   false,
		offers(object("a: {}"), jsonType, multipartType, "*/*", "application/*+json"): false,
	} {
		_, c := scene{route: "PATCH /x", op: op}.start(t)
		listing := string(must(json.Marshal(must(c.ListTools(t.Context(), nil)))))
		equal(t, op, strings.Contains(listing, "_content_type"), isListed)
		equal(t, "_unchecked is listed", strings.Contains(listing, "_unchecked"), false)
	}
}

func TestOwnArgumentsInSearchModeAndInAPreview(t *testing.T) {
	s := patch(offers(object("a: {type: string}"), mergePatch, apply), "", "")
	s.options.Mode = bridge.Search
	a, c := s.start(t)
	scene{says: list{"_content_type", mergePatch, apply}}.checkResult(t, c.callTool("describe_tool", `{"name":"op"}`))

	const own = `"_content_type":"` + apply + `","_unchecked":true`
	for _, args := range (list{`{"name":"op","arguments":{"a":1,` + own + `}}`, `{"name":"op","arguments":{"a":1},` + own + `}`}) {
		scene{}.checkResult(t, c.callTool("call_write", args))
		equal(t, "request", a.last().Header.Get("Content-Type")+" "+a.last().body, apply+` {"a":1}`)
	}

	b := must(bridge.New(load(t, s.document()), bridge.Options{BaseURL: a.URL}))
	defer b.Close()
	preview := must(b.Preview("op", []byte(`{"a":1,`+own+`}`)))
	equal(t, preview, strings.HasSuffix(preview, "Content-Type: "+apply+"\n\n{\"a\":1}"), true)

	a, c = scene{options: bridge.Options{Mode: bridge.Search}}.start(t)
	c.callTool("call_read", `{"name":"op","arguments":{"q":1,"_unchecked":true}}`)
	equal(t, "target", a.last().RequestURI, "/x?q=1")
}
