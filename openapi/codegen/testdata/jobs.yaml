openapi: 3.0.3
info: {title: Jobs, version: "1"}
x-mcp:
  compounds:
    overview: {description: Both., parts: {parts: {tool: list_parts}, stats: {tool: stats}}}
paths:
  /jobs:
    post:
      operationId: start
      tags: [jobs]
      x-mcp:
        poll: {tool: job, arguments: {id: id}, status: status, running: [running]}
      requestBody: {content: {application/json: {schema: {$ref: "#/paths/~1parts/get/responses/200/content/application~1json/schema"}}}}
  /jobs/{id}:
    get: {operationId: job}
    delete: {operationId: purge, tags: [jobs], x-mcp: {hide: true}}
  /parts:
    get:
      operationId: listParts
      x-mcp: {aliases: {old_parts: ""}}
      responses:
        "200": {description: "", content: {application/json: {schema: {properties: {part: {$ref: "#/components/schemas/Part"}}}}}}
  /stats:
    get:
      operationId: stats
      security: [{key: []}]
      responses:
        "200": {description: "", content: {application/json: {schema: {$ref: "#/components/schemas/Stats"}}}}
  /a: {get: {operationId: twin}}
  /b: {get: {operationId: twin}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
  schemas:
    Part: {properties: {size: {type: integer}}}
    Stats: {properties: {count: {type: integer}}}
