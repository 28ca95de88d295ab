package openapi_test

import (
	"strings"
	"testing"
)

// extended is a document with this x-mcp on its first operation, and on its root.
func extended(operation, root string) string {
	return v31 + "x-mcp: {" + root + `}
paths:
  /jobs/{id}:
    get:
      operationId: first
      summary: Own words
      parameters: [{name: 'page[size]', in: query, required: true, schema: {type: integer, maximum: 99}}]
      x-mcp: {` + operation + `}
    head: {operationId: read}
    delete: {operationId: drop}`
}

func TestOperationKeys(t *testing.T) {
	cat := load(t, extended(`name: job, description: One job. More., pin: true, idempotent: false, timeout: 90s, fields: 'a,b',
        aliases: {old: '', other: Also a job.},
        arguments: {id: {name: job_id, description: Its id., slashes: true, schema: {pattern: ^j}, message: starts with j},
          'page[size]': {default: 20, schema: {enum: [20, 20, 50]}}},
        resource: {uri: 'api://jobs/{job_id}', mimeType: text/plain, field: log},
        stream: {text: {event: t, field: c}, separator: ' ', end: {data: '[DONE]'}, error: {event: e}, notes: {n: {field: f}}},
        poll: {tool: read, cancel: drop, arguments: {id: id}, status: s, running: [r], failed: [f], text: t, error: e, notes: {n: p}}`, ""))
	tool, detail := cat.Tools[0], cat.Tools[0].Detail()
	equal(t, names(cat.Tools), "job old other read drop")
	equal(t, []any{tool.Summary, detail.Description, tool.Pinned, tool.Idempotent, detail.Timeout, detail.Fields}, "[One job One job. More. true false 1m30s a,b]")
	equal(t, detail.Input, `{"type":"object","properties":{"page_size":{"type":"integer","maximum":99,"default":20,"enum":[20,50]},`+
		`"job_id":{"type":"string","description":"Its id.","pattern":"^j"}},"required":["job_id"]}`)
	size, id := detail.Args[0], detail.Args[1]
	equal(t, []any{string(size.Default), id.Wire, id.Slashes, string(id.Guard), id.Message}, `[20 id true {"pattern":"^j"} starts with j]`)
	equal(t, *tool.Resource, "{api://jobs/{job_id} text/plain log}")
	equal(t, []any{*detail.Stream.Text, *detail.Stream.End, *detail.Stream.Error, detail.Stream.Notes}, "[{t  c} { [DONE] } {e  } map[n:{  f}]]")
	equal(t, *detail.Poll, "{read drop map[id:id] s [r] [f] t e map[n:p]}")
	old, other := cat.Tools[1], cat.Tools[2]
	equal(t, []any{old.AliasOf, old.Deprecated, old.Detail().Description, other.Deprecated, other.Detail().Description}, "[job true Deprecated alias of job. false Also a job.]")

	for keys, want := range map[string]string{
		"hide: true":                          "[true true false]",
		"readOnly: false":                     "[false false true]",
		"destructive: true":                   "[false false true]",
		"readOnly: false, destructive: false": "[false false false]",
	} {
		tool := load(t, extended(keys, "")).Tools[0]
		equal(t, []bool{tool.Hidden, tool.ReadOnly, tool.Destructive}, want)
	}
}

func TestRootKeys(t *testing.T) {
	cat := load(t, extended("", `instructions: Be kind.,
  prompts: {p: {description: D, text: 'See {x}', arguments: [{name: x, default: y}]}},
  compounds: {
    both: {description: Two reads., input: {properties: {job: {type: string}}, required: [job]},
      parts: {a: {tool: read, arguments: {id: $args.job}}, b: {tool: read, arguments: {id: $parts.a.next}}}},
    purge: {hide: true, parts: {a: {tool: drop, arguments: {id: $$1}}}}}`))
	equal(t, []any{cat.Instructions, cat.Prompts}, "[Be kind. [{p D [{x  false y}] See {x}}]]")
	both, purge := cat.Tool("both"), cat.Tool("purge")
	equal(t, both.Detail().Input, `{"type":"object","properties":{"job":{"type":"string"}},"required":["job"]}`)
	equal(t, []any{both.ReadOnly, both.Parts[1].After, purge.ReadOnly, purge.Destructive, purge.Hidden, purge.Parts[0].Write}, "[true [a] false true true true]")
}

func TestOperationErrors(t *testing.T) {
	const poll = "poll: {status: s, running: [r], "
	for keys, want := range map[string]string{
		"nam: a":                             `GET /jobs/{id}: x-mcp: unknown key "nam"; the keys here are name, description`,
		"stream: {text: {name: a}}":          `x-mcp.stream.text: unknown key "name"; the keys here are event, data, field`,
		"arguments: {id: {hide: true}}":      `x-mcp.arguments.id: unknown key "hide"`,
		"hide: yes":                          "x-mcp.hide: it must be true or false",
		"hide: true, hide: false":            "duplicate",
		"name: 5":                            "x-mcp.name: it must be text",
		"name: a b":                          "must be 1 to 64 letters",
		"name: a, aliases: {a: ''}":          `two tools are named "a"`,
		"aliases: [a]":                       "x-mcp.aliases: it must be a map",
		"timeout: 90":                        "a duration such as 90s",
		"readOnly: true, destructive: true":  "cannot be both",
		"arguments: {ID: {}}":                `there is no "ID"; the operation has page_size, id`,
		"arguments: {id: {name: page_size}}": `two are named "page_size"`,
		"arguments: {id: {name: 'a[b]'}}":    "clients refuse the name",
		"arguments: {id: {message: m}}":      "message needs a schema",

		"arguments: {page_size: {slashes: true}}":               "only to a path parameter",
		"arguments: {id: {schema: {patern: a}}}":                "patern is not a keyword that is checked",
		"arguments: {id: {schema: {pattern: '(?=a)'}}}":         "not one that Go can check",
		"arguments: {id: {schema: {maxLength: -1}}}":            "maxLength must be a count",
		"arguments: {id: {default: b, schema: {enum: [a]}}}":    `default: must be one of "a"`,
		"arguments: {page_size: {default: n/a}}":                "default: must be an integer",
		"resource: {uri: jobs}":                                 "a uri such as",
		"readOnly: false, resource: {uri: 'a://b'}":             "needs a read-only tool",
		"resource: {uri: 'a://{id}/{x}'}":                       `first has no argument "x"`,
		"resource: {uri: 'a://{id}'}":                           `first requires the argument "page_size"`,
		"poll: {tool: read}":                                    "it needs tool, arguments, status and running",
		poll + "tool: none, arguments: {id: id}}":               `there is no tool "none"`,
		poll + "tool: read, cancel: none, arguments: {id: id}}": `there is no tool "none"`,
		poll + "tool: drop, arguments: {id: id}}":               "drop is not read-only",
		poll + "tool: read, arguments: {job: id}}":              `read has no argument "job"`,
	} {
		_, err := try(t, extended(keys, ""))
		contains(t, err, want)
	}
	_, err := try(t, v31+"paths: {/a: {get: {x-mcp: &x {resource: {uri: 'a://b'}}}, head: {x-mcp: *x}}}")
	contains(t, err, "two have the uri a://b")
}

func TestRootErrors(t *testing.T) {
	const part = "parts: {a: {tool: read, arguments: {id: 1}}}"
	for keys, want := range map[string]string{
		"name: a":          `x-mcp: unknown key "name"; the keys here are instructions, fields, unchecked, compounds, prompts`,
		"prompts: {p: {}}": "x-mcp.prompts.p: it has no text",
		"prompts: {p: {text: '{a}', arguments: [name: b]}}":          "the text has no {b}",
		"prompts: {p: {text: '{a}', arguments: [name: a, name: a]}}": `two arguments are named "a"`,

		"compounds: {c: {script: return 1}}":                                      "script and tools go together",
		"compounds: {c: {script: return 1, tools: [none]}}":                       `tools: there is no operation named "none"`,
		"compounds: {c: {script: return 1, tools: [read], " + part + "}}":         "parts or a script, not both",
		"compounds: {c: {}}":                                                      "x-mcp.compounds.c: it has no parts",
		"compounds: {c: {parts: {a: {tool: none}}}}":                              `part a: there is no operation named "none"`,
		"compounds: {c: {parts: {a: {tool: read}}}}":                              `read requires the argument "id"`,
		"compounds: {c: {parts: {a: {tool: read, arguments: [1]}}}}":              "arguments must be a map",
		"compounds: {c: {parts: {a: {tool: read, arguments: {id: $args.x}}}}}":    `"$args.x" names neither`,
		"compounds: {c: {parts: {a: {tool: read, arguments: {id: $parts.a}}}}}":   `"$parts.a" names neither`,
		"compounds: {c: {" + part + "}, d: {parts: {a: {tool: c}}}}":              `no operation named "c"`,
		"compounds: {c: {input: {id: {type: string}}, " + part + "}}":             "with its arguments under properties",
		"compounds: {c: {input: {properties: {a b: {}}}, " + part + "}}":          "clients refuse the argument name",
		"compounds: {c: {input: {properties: {a: {$ref: '#/x'}}}, " + part + "}}": "nothing is there",
	} {
		_, err := try(t, extended("", keys))
		contains(t, err, want)
	}
}

func TestMisplacedExtension(t *testing.T) {
	for document, want := range map[string]string{
		"info: {X}":                                "info",
		"paths: {X}":                               "paths",
		"paths: {/a: {X}}":                         "paths./a",
		"paths: {/a: {get: {X, X}}}":               "paths./a.get",
		"paths: {/a: {gett: {X}}}":                 "paths./a.gett",
		"webhooks: {w: {post: {X}}}":               "webhooks.w.post",
		"tags: [{X}]":                              "tags.0",
		"x-other: {X}":                             "x-other",
		"components: {schemas: {A: {X}}}":          "components.schemas.A",
		"components: {pathItems: {a: {get: {X}}}}": "components.pathItems.a.get",
		"components: {schemas: {A: {properties: {default: {X}}}}}":    "components.schemas.A.properties.default",
		"paths: {/a: {get: {parameters: [{name: q, in: query, X}]}}}": "paths./a.get.parameters.0",
		"paths: {/a: {get: {requestBody: {X}}}}":                      "paths./a.get.requestBody",
		"paths: {/a: {get: {responses: {X}}}}":                        "paths./a.get.responses",
		"paths: {/a: {get: {responses: {default: {X}}}}}":             "paths./a.get.responses.default",
		"paths: {/a: {get: {callbacks: {c: {/b: {post: {X}}}}}}}":     "paths./a.get.callbacks.c./b.post",
	} {
		for _, version := range []string{v31, v2} {
			_, err := try(t, version+strings.ReplaceAll(document, "X", "x-mcp: {hide: true}"))
			contains(t, err, want+".x-mcp would have no effect")
		}
	}
	_, err := try(t, v31+"paths: {/a: {parameters: [], get: {}}}", "{target: $.paths.*.*, update: {x-mcp: {hide: true}}}")
	contains(t, err, "paths./a.parameters.0.x-mcp would have no effect")
	// As a name or as data it is not the extension.
	load(t, v31+withBody("{properties: {x-mcp: {}}, example: {x-mcp: 1}}")+"security: [{x-mcp: []}]\ncomponents: {headers: {x-mcp: {}}}")
}
