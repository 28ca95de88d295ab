package prune_test

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/join"
	"github.com/logosmcp/logos-mcp/openapi/prune"
)

// In these documents, all that must go has "secret" in it.

const modern = `
openapi: 3.1.0
info: {title: Pets, version: "1"}
tags: [{name: pets, parent: animals}, {name: animals}, {name: secret}]
x-tagGroups: [{name: Public, tags: [pets, secret]}, {name: secret, tags: [secret]}]
x-removed-routes: [GET /pets/secret]
x-mcp:
  compounds:
    both: {parts: {one: {tool: list}}}
    secret_write: {parts: {one: {tool: secret_add}}}
    half: {parts: {one: {tool: list}, two: {tool: secret_job, arguments: {id: 1}}}}
webhooks: {secret: {post: {}}}
paths:
  /pets:
    get:
      operationId: list
      tags: [pets]
      security: [{key: []}]
      x-mcp: {aliases: {secret_alias: "", all_pets: ""}}
      responses:
        "200":
          links: {secret: {operationId: secret_add}, again: {operationId: list}, secret2: {operationRef: "#/paths/~1pets/post"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}
    post:
      operationId: secret_add
      tags: [secret]
      security: [{secretKey: []}]
      requestBody: {$ref: "#/components/requestBodies/secretBody"}
  /search:
    get:
      operationId: search
      parameters:
        - {$ref: "#/paths/~1secret~1{id}/get/parameters/1"}
        - {name: colour, in: query, schema: {$ref: "#colour"}}
        - {name: size, in: query, schema: {$ref: "#/components/schemas/Way/properties/size"}}
        - {name: broken, in: query, schema: {$ref: "#/nowhere"}}
      x-mcp: {poll: {tool: secret_job, arguments: {id: id}, status: state, running: [busy]}}
  /secret/{id}:
    get:
      operationId: secret_job
      x-mcp: {hide: true}
      parameters: [{name: id, in: path}, {name: limit, in: query, schema: {$ref: "#/components/schemas/Limit"}}]
components:
  securitySchemes: {key: {type: http, scheme: bearer}, secretKey: {type: http, scheme: basic}}
  requestBodies: {secretBody: {content: {application/json: {schema: {$ref: "#/components/schemas/secretLoop"}}}}}
  schemas:
    Pet: {discriminator: {propertyName: kind, mapping: {fish: Fish}}, properties: {friend: {$ref: "#/components/schemas/Pet"}}}
    Cat: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {purrs: {type: boolean}}}]}
    Fish: {properties: {fins: {type: integer}}}
    Limit: {type: integer, maximum: 77}
    Colour: {$anchor: colour, enum: [teal]}
    Way: {$ref: "#/components/schemas/Box"}
    Box: {properties: {size: {enum: [huge]}}}
    secretLoop: {properties: {next: {$ref: "#/components/schemas/secretLoop"}}}
`

const swagger = `
swagger: "2.0"
info: {title: Toys, version: "1"}
paths:
  /toys:
    get: {operationId: toys, parameters: [{name: sort, in: query, type: string}], responses: {"200": {schema: {$ref: "#/paths/~1secret/post/responses/200/schema"}}}}
  /secret:
    post:
      operationId: secret_post
      parameters: [{$ref: "#/parameters/secretBody"}]
      responses: {"200": {schema: {type: array, items: {$ref: "#/definitions/Toy"}}}, "400": {$ref: "#/responses/secretFault"}}
parameters: {secretBody: {name: body, in: body, schema: {$ref: "#/definitions/secretOrder"}}}
responses: {secretFault: {description: No.}}
definitions: {Toy: {properties: {wheels: {type: integer}}}, secretOrder: {type: object}}
`

func load(t *testing.T, document string) *catalog.Catalog {
	t.Helper()
	cat, err := openapi.Load(t.Context(), catalog.Source{Document: []byte(document)})
	if err != nil {
		t.Fatalf("%v in %s", err, document)
	}
	return cat
}

func TestOnlyWhatIsServedIsLeft(t *testing.T) {
	const ofModern, ofSwagger = "all_pets again animals Public both purrs fins 77 teal huge Way bearer #/nowhere", "wheels"
	for name, c := range map[string]struct {
		cat   *catalog.Catalog
		wants string
	}{
		"OpenAPI 3":            {load(t, modern), ofModern},
		"Swagger 2":            {load(t, swagger), ofSwagger},
		"joined":               {join.Catalogs("", load(t, modern), load(t, swagger)), ofModern + " " + ofSwagger},
		"joined the other way": {join.Catalogs("", load(t, swagger), load(t, modern)), "wheels fins 77 teal huge"},
	} {
		t.Run(name, func(t *testing.T) {
			served, err := catalog.Filter{ReadOnly: true, Exclude: []string{"secret_*"}}.Apply(c.cat)
			if err != nil {
				t.Fatal(err)
			}
			document, err := prune.Document(c.cat, served)
			if err != nil || strings.Contains(string(document), "secret") {
				t.Fatalf("%v in %s", err, document)
			}
			for want := range strings.FieldsSeq(c.wants) {
				if !strings.Contains(string(document), want) {
					t.Errorf("no %s in %s", want, document)
				}
			}
			again := load(t, string(document))
			for _, tool := range served {
				if tool.Method == "" {
					continue
				}
				got, want := again.Tool(tool.Name).Detail().Input, tool.Detail().Input
				if string(got) != string(want) {
					t.Errorf("%s takes %s, want %s", tool.Name, got, want)
				}
			}
		})
	}
}
