package mock_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/gen/council"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/mock/mocktest"
)

const jobs = `
components:
  responses:
    Job:
      content:
        application/json:
          schema:
            properties:
              job: {properties: {id: {type: integer}, state: {enum: [queued, broken, ready]}}}
              text: {type: string}
paths:
  /jobs:
    post:
      operationId: start
      responses: {202: {$ref: '#/components/responses/Job'}}
      x-mcp: {poll: {tool: fetch, arguments: {id: job.id}, status: job.state, running: [queued], failed: [broken], text: text}}
  /jobs/{id}:
    get:
      operationId: fetch
      parameters: [{name: id, in: path, schema: {type: integer}}]
      responses: {200: {$ref: '#/components/responses/Job'}}
`

func TestJobRunsOnceThenFinishes(t *testing.T) {
	handler := serve(t, jobs)
	const running, ready = `{"job":{"id":1,"state":"queued"},"text":""}`, `{"job":{"id":1,"state":"ready"},"text":"text"}`
	for range 2 {
		expect(t, "start", brief(send(handler, "POST /jobs", "")), "202 "+running)
		expect(t, "another job", brief(send(handler, "GET /jobs/42", "")), "200 "+strings.Replace(ready, "1", "42", 1))
		for _, want := range []string{running, ready, ready} {
			expect(t, "poll", brief(send(handler, "GET /jobs/1", "")), "200 "+want)
		}
	}
}

func TestPathsInJobsAndStreams(t *testing.T) {
	const document = `paths:
  /jobs:
    post:
      operationId: start
      x-mcp: {poll: {tool: fetch, arguments: {id: '@odata.nextLink'}, status: '%[1]s', running: [queued]}}
      responses: &job
        200:
          content:
            application/json:
              schema:
                properties:
                  items: {items: {properties: {id: {enum: [queued, ready]}}}}
                  '@odata.nextLink': {const: a}
  /jobs/{id}:
    get: {operationId: fetch, responses: *job}
  /events:
    get:
      x-mcp: {stream: {text: {field: '%[1]s'}}}
      responses: {200: {content: {text/event-stream: {}}}}
`
	for _, path := range []string{"items.0.id", "items[0].id"} {
		handler := serve(t, fmt.Sprintf(document, path))
		expect(t, path, brief(send(handler, "POST /jobs", "")), `200 {"items":[{"id":"queued"}],"@odata.nextLink":"a"}`)
		expect(t, path, brief(send(handler, "GET /jobs/b", "")), `200 {"items":[{"id":"ready"}],"@odata.nextLink":"b"}`)
		events := brief(send(handler, "GET /events", ""))
		if !strings.Contains(events, `data: {"items":[{"id":"in two parts."}]}`) {
			t.Errorf("%s: %s", path, events)
		}
	}
}

func call(t *testing.T, cat *catalog.Catalog, tool, arguments string) string {
	t.Helper()
	api := mocktest.New(t, cat)
	b, err := bridge.New(cat, bridge.Options{BaseURL: api.URL(), HTTPClient: api.Client()})
	if err != nil {
		t.Fatal(err)
	}
	result := b.Call(t.Context(), tool, []byte(arguments))
	return fmt.Sprint(result.IsError, len(api.Requests()), " ", result.Text, result.Notes)
}

func TestBridgeFinishesJobs(t *testing.T) {
	expect(t, "made up", call(t, load(t, jobs), "start", "{}"), `false 3 text[The 202 answer was: {"job":{"id":1,"state":"queued"},"text":""}]`)
	expect(t, "from examples", call(t, council.Catalog(), "query", `{"question":"What failed?"}`),
		"false 3 Nothing failed today. All 84 checks passed on every run.[agent_type: system_ops job_id: iq-0a1b2c3d]")
}

func TestBridgeReadsMadeUpStreamsAsComplete(t *testing.T) {
	for stream, want := range map[string]string{
		"{text: {event: delta, field: content}, end: {event: done}, notes: {by: {event: done, field: agent.name}}}": "A sample answer, in two parts.[by: by]",
		"{text: {field: choices.0.delta.content}, end: {data: '[DONE]'}, notes: {model: {field: model}}}":           "A sample answer, in two parts.[model: model]",
		"{text: {field: text}, end: {field: last}, notes: {use: {event: usage, field: n}}}":                         "A sample answer, in two parts.[use: use]",
		"{text: {event: line}, end: {event: done}, notes: {code: {event: done}}}":                                   "A sample answer, in two parts.[code: done]",
		"{end: {event: done}}": "text[]",
	} {
		cat := load(t, "paths: {/a: {get: {operationId: a, x-mcp: {stream: "+stream+"}, responses: {200: {content: {text/event-stream: {}}}}}}}")
		expect(t, stream, call(t, cat, "a", "{}"), "false 1 "+want)
	}
}
