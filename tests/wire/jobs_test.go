package wire

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func TestA202SaysThatTheWorkIsOnlyAccepted(t *testing.T) {
	const accepted = "only accepted (HTTP 202)"
	started := reply(202, jsonType, `{"ticket":"shown once"}`, "Location: /j", `Warning: 299 - "slow"`)
	headers := params("name: X-Tenant, in: header", "name: If-Match, in: header", "name: Idempotency-Key, in: header")
	play(t, map[string]scene{
		"no location": {route: "POST /x", api: answers{reply(202, jsonType, `{"id":1}`)}, text: `{"id":1}`, says: list{accepted}},
		"no body":     {route: "POST /x", api: answers{reply(202, "", "")}, says: list{accepted}},
		"polled":      {route: "POST /x", api: answers{started, done}, requests: 2, text: "done", says: list{accepted, `{"ticket":"shown once"}`, "slow"}},
		"poll fails":  {route: "POST /x", api: answers{started, reply(404, "", "")}, requests: 2, fails: "HTTP 404", says: list{"shown once"}},
		"headers": {
			route: "POST /x", op: headers, args: `{"X-Tenant":"t1","If-Match":"v1","Idempotency-Key":"k"}`, api: answers{started, done},
			requests: 2, target: "/j", headers: list{"X-Tenant: t1", "If-Match: ", "Idempotency-Key: "},
		},
	})
}

// polled is a job whose poll has these paths for its id and its state.
func polled(id, state string, api ...http.HandlerFunc) scene {
	const tenant = "parameters: [{name: X-Tenant, in: header, required: true}]"
	return scene{
		route: "POST /x", args: `{"X-Tenant":"t1"}`, api: api,
		op:   tenant + fmt.Sprintf(", x-mcp: {poll: {tool: job, arguments: {id: %q}, status: %q, running: [busy]}}", id, state),
		root: "  /jobs/{id}: {get: {operationId: job, " + tenant + "}}",
	}
}

func TestARunningJobIsNeverReportedAsDone(t *testing.T) {
	busy := reply(200, jsonType, `{"jobs":[{"id":7,"state":"busy"}]}`)
	finished := reply(200, jsonType, `{"jobs":[{"id":7,"state":"done"}]}`)
	right := polled("jobs[0].id", "jobs.0.state", busy, busy, finished)
	right.requests, right.target, right.headers, right.says = 3, "/jobs/7", list{"X-Tenant: t1"}, list{`"done"`}
	wrongID := polled("jobs[0].idd", "jobs.0.state", busy)
	wrongID.fails, wrongID.says = "Error: the job cannot be followed", list{`"jobs[0].idd"`, "still running"}
	wrongState := polled("jobs[0].id", "jobs.0.stat", busy)
	wrongState.requests, wrongState.fails = 2, `Error: the job's record has no "jobs.0.stat"`
	bothWrong := polled("idd", "stat", busy)
	bothWrong.says = list{"not followed as a job; the work may not be done yet"}
	once := polled("id", "state", reply(201, jsonType, `{"id":7,"state":"busy","once":"x"}`), reply(200, jsonType, `{"id":7,"state":"done"}`))
	once.requests, once.says = 2, list{`The first answer also had: {"once":"x"}`}
	unlisted := polled("id", "state", reply(201, jsonType, `{"id":7,"state":"busy"}`), reply(200, jsonType, `{"id":7,"state":"queued"}`))
	unlisted.op = strings.Replace(unlisted.op, "running:", "text: report, running:", 1)
	unlisted.requests, unlisted.says = 2, list{`status is "queued" and it has no "report"`}
	play(t, map[string]scene{"unlisted state": unlisted, "shown once": once, "right": right, "wrong id": wrongID, "wrong state": wrongState, "both wrong": bothWrong})
}

func TestAMisspeltPathIsAnErrorAtLoad(t *testing.T) {
	for want, document := range map[string]string{
		"poll.status":       polled("id", "$.state").document(),
		"poll.arguments.id": polled("jobs[0.id", "state").document(),
		"stream.text.field": scene{op: "x-mcp: {stream: {text: {field: a..b}}}"}.document(),
		"resource.field":    scene{op: "x-mcp: {resource: {uri: 'a://b', field: 'a.'}}"}.document(),
		"part done":         compoundOf("put", "{body: '$parts.rows.a[0'}"),
	} {
		_, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(document)})
		if err == nil || !strings.Contains(err.Error(), want+": ") || !strings.Contains(err.Error(), "is not a path") {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

func TestAPollsPathsAreComparedWithTheDocument(t *testing.T) {
	document := func(more string) catalog.Source {
		s := polled("id", "stat")
		s.root = "  /jobs/{id}: {get: {operationId: job, responses: {200: {content: {application/json: {schema: {properties: {state: {}}" + more + "}}}}}}}"
		return catalog.Source{Document: []byte(s.document())}
	}
	const want = `POST /x: x-mcp: poll.status: the answer of job has no "stat"; did you mean "state"?`
	equal(t, "warnings", strings.Join(must(openapi.Load(t.Context(), document(""))).Warnings, ""), want)
	_, err := openapi.Load(t.Context(), document(", additionalProperties: false"))
	equal(t, "error", fmt.Sprint(err), want)
}
