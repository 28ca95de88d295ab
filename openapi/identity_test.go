package openapi_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func TestReferencesByIdentity(t *testing.T) {
	const schemas = `
components:
  schemas:
    Count: {type: integer}
    A: {$id: 'https://ids.example/a', properties: {v: {$ref: '#item'}, w: {$ref: '#/$defs/x'}}, $defs: {x: {$anchor: item, type: string}}}
    B: {$id: 'https://ids.example/b', properties: {v: {$ref: '#item'}, w: {$ref: 'a#item'}}, $defs: {x: {$anchor: item, type: boolean}}}
    C: {$id: 'https://ids.example/c', properties: {v: {$ref: '#/components/schemas/Count'}}}
`
	for ref, want := range map[string]string{
		"https://example.com/api/root#/components/schemas/Count": `{"type":"integer"}`,
		"root#/components/schemas/Count":                         `{"type":"integer"}`,
		"https://example.com/api/other.yaml#/Size":               `{"type":"number"}`,
		"other.yaml#size":                                        `{"type":"number"}`,
		"other.yaml#/Back":                                       `{"type":"integer"}`,
		"https://ids.example/a":                                  `{"properties":{"v":{"type":"string"},"w":{"type":"string"}}}`,
		"#/components/schemas/B":                                 `{"properties":{"v":{"type":"boolean"},"w":{"type":"string"}}}`,
		"https://ids.example/b#/$defs/x":                         `{"type":"boolean"}`,
		"https://ids.example/c":                                  `{"properties":{"v":{"type":"integer"}}}`,
	} {
		root := folder(t,
			"api.yaml", v32+"$self: https://example.com/api/root\n"+withBody("{$ref: '"+ref+"'}")+schemas,
			"other.yaml", "{Size: {$anchor: size, type: number}, Back: {$ref: 'https://example.com/api/root#/components/schemas/Count'}}")
		cat := loadAt(t, filepath.Join(root, "api.yaml"))
		for _, tool := range []*catalog.Tool{cat.Tools[0], load(t, string(cat.Document())).Tools[0]} {
			equal(t, ref+" "+gjson.GetBytes(tool.Detail().Input, "properties.v").Raw, ref+" "+want)
		}
	}
}

func TestASecurityRequirementMayBeAURI(t *testing.T) {
	const schemes = "components: {securitySchemes: {token: {type: http, scheme: bearer}, key: {type: apiKey, in: query, name: k}}}\n"
	for uri, want := range map[string]string{
		"#/components/securitySchemes/key":                        "key k",
		"https://example.com/api#/components/securitySchemes/key": "key k",
		"shared.yaml#/outside":                                    "outside X-Key",
	} {
		root := folder(t,
			"api.yaml", v32+"$self: https://example.com/api\n"+schemes+"paths: {/a: {get: {security: [{'"+uri+"': []}]}}}",
			"shared.yaml", "outside: {type: apiKey, in: header, name: X-Key}")
		cat := loadAt(t, filepath.Join(root, "api.yaml"))
		name := cat.Tools[0].Detail().Security[0][0]
		i := slices.IndexFunc(cat.Schemes, func(s catalog.Scheme) bool { return s.Name == name })
		equal(t, name+" "+cat.Schemes[i].Key, want)
	}
}

func TestASwaggerOperationMayHaveItsOwnScheme(t *testing.T) {
	for schemes, want := range map[string]string{"[https]": "https://example.com/v1", "[http, https]": "", "[wss]": ""} {
		cat := load(t, "swagger: '2.0'\nhost: example.com\nbasePath: /v1\nschemes: [http]\npaths: {/a: {get: {schemes: "+schemes+"}}}")
		equal(t, cat.Tools[0].Detail().Server, want)
	}
}

func TestMethods(t *testing.T) {
	cat := load(t, v32+"paths: {/a: {move: {}, get: {x-kubernetes-action: connect}, additionalOperations: {propfind: {}, Frob: {}}}}")
	var all []string
	for _, tool := range cat.Tools {
		all = append(all, tool.Method+":"+spell(tool.ReadOnly))
	}
	equal(t, all, "[MOVE:false GET:false PROPFIND:false Frob:false]")
}

func TestToolsThatShareAHashAreToldApartByTheirWords(t *testing.T) {
	cat := &catalog.Catalog{Tools: []*catalog.Tool{{Name: "read_pod_00ff", Hash: "00ff"}, {Name: "read_job_00ff", Hash: "00ff"}, {Name: "get_2024"}}}
	equal(t, cat.Find("v1_job_00ff").Name, "read_job_00ff")
	equal(t, []bool{cat.Find("read_00ff") == nil, cat.Find("00ff") == nil, cat.Find("put_2024") == nil}, "[true true true]")
}

func TestAPollFindsItsToolByItsHash(t *testing.T) {
	const read = "'/jobs/{id}': {get: {operationId: readBatchV1beta1NamespacedLongRunningJobStatusRecord}}"
	job := load(t, v30+"paths: {"+read+"}").Tools[0]
	cat := load(t, v30+"paths: {"+read+", /jobs: {post: {x-mcp: {poll: {tool: earlier_"+job.Hash+", arguments: {id: id}, status: s, running: [r]}}}}}")
	equal(t, cat.Tools[1].Detail().Poll.Tool, job.Name)
}

func TestSubtypesFieldsAreShown(t *testing.T) {
	const pets = `components: {schemas: {
  Pet: {properties: {kind: {}}, discriminator: {propertyName: kind, mapping: {cat: '#/components/schemas/Cat'}}},
  Cat: {allOf: [$ref: '#/components/schemas/Pet', properties: {lives: {}}]},
  Dog: {allOf: [$ref: '#/components/schemas/Pet', properties: {bark: {}}]}}}`
	shown := func(name string) string {
		input := load(t, v30+withBody("{$ref: '#/components/schemas/"+name+"'}")+pets).Tools[0].Detail().Input
		return gjson.GetBytes(input, "properties.v.[description,properties.@keys]").Raw
	}
	equal(t, shown("Pet"), "[\"`kind` is one of: cat (lives), Dog (bark)\",[\"kind\",\"lives\",\"bark\"]]")
	equal(t, shown("Cat"), `[["lives","kind"]]`)
	whole := load(t, v30+"paths: {/a: {post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}}}}\n"+pets)
	equal(t, args(whole.Tools[0]), "kind:field lives:field bark:field")
}
