# Names that clash in Go, references of every kind, and small invalidities.
swagger: "2.0"
info: {title: Clashes, version: "1"}
paths:
  /items/{id}:
    get:
      operationId: get_item
      parameters: [{name: unused, in: path, type: string}, {name: q, in: query, type: string}, {name: Q, in: query, type: int}]
      responses:
        200: {description: "", schema: {type: object, properties: {client: {$ref: "#/definitions/Client"}}}}
        4xx: {description: "", schema: {$ref: "#/definitions/Missing"}}
        bad: {description: "", schema: {type: string}}
  /items/{id}#other:
    get:
      operationId: getItem
      responses: {200: {description: "", schema: {$ref: "#/definitions/GetItemResponse"}}}
  /items:
    post:
      operationId: Server
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/Loop"}}]
  /bodies:
    post: {operationId: Server2WithBody}
  /{iD}/{id}/{ID}/{9}/{string}/{}:
    get: {operationId: 商品}
definitions:
  Client:
    properties:
      host-name: {type: string, required: true}
      host_name: {type: string, enum: [a-b, a_b, "", "+", a-b, null]}
      "": {type: string}
      get: {type: integer, enum: [1, "2"]}
      AdditionalProperties: {type: [string, integer]}
      名前: {type: string}
      catalog: {$ref: "#/definitions/Catalog"}
  Catalog: {type: array, items: {$ref: "#/definitions/Catalog"}}
  GetItemResponse:
    oneOf:
      - $ref: "#/definitions/Loop"
      - {$ref: "#/definitions/Loop", description: Again.}
      - {type: string}
      - {type: array, items: {$ref: "#/definitions/GetItemResponse"}}
  Loop:
    required: [next, loop]
    properties: {next: {$ref: "#/definitions/Loop"}, loop: {$ref: "#/definitions/loop"}}
  loop:
    required: [back]
    properties: {back: {allOf: [{$ref: "#/definitions/Loop"}]}}
