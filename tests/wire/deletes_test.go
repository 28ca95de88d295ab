package wire

import "testing"

// deleteWithOptions takes its options in the query or in a body, and a filter only in the query.
func deleteWithOptions(required, more string) string {
	query := params("name: dryRun, in: query, schema: {type: string}", "name: grace, in: query, schema: {type: integer}", "name: label, in: query")
	options := object("dryRun: {type: array, items: {type: string}}, grace: {type: string}, policy: {type: string}")
	return query + ", requestBody: {required: " + required + ", content: {application/json: {" + options + "}}}" + more
}

func TestADeletesBodyNeverHidesItsQuery(t *testing.T) {
	const advice = `put "dryRun":["All"] in body too`
	optional := deleteWithOptions("false", "")
	refuses := func(op, args string) scene {
		return scene{route: "DELETE /x", op: op, args: args, refused: advice, omits: list{wayOn}}
	}
	sends := func(args, target, body string) scene {
		return scene{route: "DELETE /x", op: optional, args: args, target: target, body: body}
	}
	withRules := func(rules string) string { return deleteWithOptions("false", ", x-mcp: {arguments: {"+rules+"}}") }
	play(t, map[string]scene{
		"another field":       refuses(optional, `{"dryRun":"All","body":{"policy":"Background"}}`),
		"an empty body":       refuses(optional, `{"dryRun":"All","body":{}}`),
		"a body in a string":  refuses(optional, `{"dryRun":"All","body":"{}"}`),
		"another value":       refuses(optional, `{"dryRun":"All","body":{"dryRun":[]}}`),
		"null":                refuses(optional, `{"dryRun":"All","body":{"dryRun":null},"_unchecked":true}`),
		"an unknown argument": refuses(optional, `{"dryRun":"All","other":1,"_unchecked":true}`),
		"a required body":     refuses(deleteWithOptions("true", ""), `{"dryRun":"All","_unchecked":true}`),
		"a default dry run":   refuses(withRules("dryRun: {default: All}"), `{"body":{}}`),
		"a default body":      refuses(withRules("body: {default: {policy: a}}"), `{"dryRun":"All"}`),
		"a narrowed body":     refuses(withRules("body: {schema: {properties: {policy: {const: a}}}}"), `{"dryRun":"All","body":{}}`),
		"a renamed parameter": refuses(withRules("dryRun: {name: rehearse}"), `{"rehearse":"All","body":{}}`),
		"the field's type":    {route: "DELETE /x", op: optional, args: `{"grace":0,"body":{}}`, refused: `put "grace":"0" in body too, or send no body`},

		"in both":           sends(`{"dryRun":"All","grace":0,"body":{"dryRun":["All"],"grace":"0"}}`, "/x?dryRun=All&grace=0", `{"dryRun":["All"],"grace":"0"}`),
		"only in the body":  sends(`{"body":{"dryRun":["All"]}}`, "/x", `{"dryRun":["All"]}`),
		"not a body's name": sends(`{"label":"a","body":{}}`, "/x?label=a", `{}`),
		"no body":           {route: "DELETE /x", op: optional, args: `{"dryRun":"All","body":null}`, target: "/x?dryRun=All", headers: list{"Content-Type: "}},
		"not a DELETE":      {route: "PUT /x", op: optional, args: `{"dryRun":"All","body":{}}`, target: "/x?dryRun=All", body: `{}`},
	})
}

func TestABlankFilterOnADeleteIsRefused(t *testing.T) {
	const blank = "p: an empty string would not narrow this delete; give a value, or leave it out"
	const null = "p: null would not narrow this delete; give a value, or leave it out"
	query := params("name: p, in: query")
	refuses := func(value, reason string) scene {
		return scene{route: "DELETE /x", op: query, args: `{"p":` + value + `}`, refused: reason}
	}
	play(t, map[string]scene{
		"empty":             refuses(`""`, blank),
		"spaces":            refuses(`" "`, blank),
		"in a list":         refuses(`[""]`, blank),
		"null":              refuses(`null`, null),
		"null in an object": refuses(`{"state":"open","owner":null}`, null),
		"null, unchecked":   refuses(`null,"_unchecked":true`, null),

		"empty, unchecked":  {route: "DELETE /x", op: query, args: `{"p":"","_unchecked":true}`, target: "/x?p="},
		"a documented flag": {route: "DELETE /x", op: params("name: p, in: query, schema: {enum: ['']}"), args: `{"p":""}`, target: "/x?p="},
		"a default":         {route: "DELETE /x", op: query + ", x-mcp: {arguments: {p: {default: a}}}", args: `{"p":null}`, target: "/x?p=a"},
		"zero and false":    {route: "DELETE /x", op: query, args: `{"p":[0,false]}`, target: "/x?p=0&p=false"},
		"not a DELETE":      {route: "PUT /x", op: query, args: `{"p":""}`, target: "/x?p="},
	})
}
