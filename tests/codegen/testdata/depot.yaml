# Every place and style of parameter, and every kind of body.
openapi: 3.2.0
info: {title: Depot, version: "1"}
servers: [{url: "http://localhost/shop/v2"}]
x-schemas:
  - &text {type: string}
  - &whole {type: integer}
  - &texts {type: array, items: *text}
  - &wholes {type: array, items: *whole}
  - &flat {type: object, properties: {gte: *whole, by: *text}}
  - &id {name: id, in: path, required: true, schema: *text}
paths:
  /scalars/{text}/{whole}/{number}/{flag}/{kind}:
    get:
      operationId: scalars
      parameters:
        - {name: kind, in: path, required: true, schema: {$ref: "#/components/schemas/Kind"}}
        - {name: flag, in: path, required: true, schema: {type: boolean}}
        - {name: number, in: path, required: true, schema: {type: number, format: float}}
        - {name: whole, in: path, required: true, schema: {type: integer, format: int32}}
        - {name: text, in: path, required: true, schema: *text}
        - {name: q, in: query, required: true, schema: *text}
        - {name: Q, in: query, schema: *whole}
        - {name: "page[size]", in: query, schema: {type: integer, format: uint64}}
        - {name: $filter, in: query, schema: *text}
        - {name: lot, in: query, schema: {type: number}}
        - {name: sold, in: query, schema: {type: boolean}}
        - {name: since, in: query, schema: {type: string, format: date-time}}
        - {name: serial, in: query, schema: {type: string, format: uuid}}
        - {name: colour, in: query, schema: {anyOf: [*text, {type: "null"}]}}
        - {name: either, in: query, schema: {type: [string, integer]}}
        - {name: size, in: query, explode: false, schema: *wholes}
        - {name: names, in: query, explode: false, schema: *texts}
        - {name: X-Depot, in: header, required: true, schema: *whole}
        - {name: X-Note, in: header, schema: *text}
        - {name: X-Names, in: header, explode: true, schema: *texts}
  /styles/{a}/{b}/{c}/{d}/{e}/{f}:
    get:
      operationId: pathStyles
      parameters:
        - {name: a, in: path, required: true, schema: *texts}
        - {name: b, in: path, required: true, explode: true, schema: *wholes}
        - {name: c, in: path, required: true, style: label, schema: *text}
        - {name: d, in: path, required: true, style: label, schema: *texts}
        - {name: e, in: path, required: true, style: matrix, explode: true, schema: *text}
        - {name: f, in: path, required: true, style: matrix, schema: *texts}
  /styles:
    get:
      operationId: queryStyles
      parameters:
        - {name: first, in: query, schema: *text}
        - {name: exploded, in: query, schema: *texts}
        - {name: later, in: query, schema: *text}
        - {name: pipes, in: query, style: pipeDelimited, schema: *texts}
        - {name: spaces, in: query, style: spaceDelimited, schema: *texts}
        - {name: deep, in: query, style: deepObject, explode: true, schema: *flat}
        - {name: spread, in: query, schema: *flat}
        - {name: packed, in: query, explode: false, schema: *flat}
        - {name: reserved, in: query, allowReserved: true, schema: *text}
        - {name: json, in: query, content: {application/json: {schema: *flat}}}
        - {name: X-Flat, in: header, schema: *flat}
        - {name: X-Json, in: header, content: {application/json: {schema: *wholes}}}
        - {name: region, in: cookie, schema: *text}
        - {name: regions, in: cookie, explode: false, schema: *texts}
        - {name: plain, in: cookie, style: cookie, schema: *whole}
  /required:
    get:
      operationId: requiredInexact
      parameters:
        - {name: first, in: query, required: true, schema: *text}
        - {name: deep, in: query, required: true, style: deepObject, schema: *flat}
        - {name: region, in: cookie, required: true, schema: *text}
  /unquotable:
    get:
      operationId: unquotable
      parameters:
        - {name: 'a,"b', in: query, schema: *text}
        - {name: later, in: query, schema: *text}
  /whole:
    get:
      operationId: wholeQuery
      parameters: [{name: all, in: querystring, content: {application/x-www-form-urlencoded: {schema: *flat}}}]
  /shadows/{url}/{type}/{server}/{user.id}/{type}:
    get: {operationId: shadows}
  /parts/{id}:retire:
    post: {operationId: retire, parameters: [*id]}
  /objects/{id}/{list}:
    get:
      operationId: unboundObject
      parameters:
        - {name: id, in: path, required: true, style: matrix, explode: true, schema: *flat}
        - {name: list, in: path, required: true, style: label, explode: true, schema: *texts}
  /files/{path}:
    get:
      operationId: unboundSlashes
      parameters: [{name: path, in: path, required: true, x-multi-segment: true, schema: *text}]
  /legacy?action=list:
    get: {operationId: unboundQuery}
  /é 100%/{id}:
    get: {operationId: unboundLiteral, parameters: [*id]}
  /parts/{id}:
    parameters: [*id, {name: force, in: query, schema: {type: boolean}}]
    query: {operationId: unboundMethod}
    put:
      operationId: sameName
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {id: *text}}}}}
    patch:
      operationId: mergePatch
      requestBody: {content: {application/merge-patch+json: {schema: {type: object, properties: {note: {type: [string, "null"]}, mass: {type: number}}}}}}
    delete:
      operationId: deleteWithBody
      requestBody: {content: {application/json: {schema: {type: object, properties: {sizes: *wholes}}}}}
  /bodies/all-of:
    post:
      operationId: allOf
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Part"}}}}
      responses: {"201": {description: Made., content: {application/json: {schema: {$ref: "#/components/schemas/Part"}}}}}
  /bodies/recursive:
    post:
      operationId: recursive
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Kit"}}}}
  /bodies/one-of:
    post:
      operationId: oneOf
      requestBody:
        required: true
        content:
          application/json:
            schema: {oneOf: [{type: object, required: [card], properties: {card: *text}}, {type: object, required: [iban], properties: {iban: *text}}]}
  /bodies/array:
    post: {operationId: array, requestBody: {required: true, content: {application/json: {schema: *wholes}}}}
  /bodies/map:
    put: {operationId: map, requestBody: {required: true, content: {application/json: {schema: {type: object, additionalProperties: *text}}}}}
  /bodies/primitive:
    put: {operationId: primitive, requestBody: {content: {application/json: {schema: {type: number}}}}}
  /bodies/lines:
    post: {operationId: lines, requestBody: {content: {application/x-ndjson: {itemSchema: *flat}}}}
  /bodies/text:
    post: {operationId: text, requestBody: {content: {text/plain: {schema: *text}}}}
  /bodies/binary:
    put: {operationId: binary, requestBody: {content: {application/octet-stream: {}}}}
  /bodies/form:
    post:
      operationId: form
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {type: object, properties: {name: *text, size: *wholes, made: *flat}}
            encoding: {made: {style: deepObject, explode: true}}
  /bodies/multipart:
    post:
      operationId: multipart
      requestBody: {content: {multipart/form-data: {schema: {type: object, properties: {name: *text, made: *flat, photo: {type: string, format: binary}}}}}}
  /racks/{id}:
    parameters: [*id]
    patch:
      operationId: patchRack
      requestBody:
        content:
          application/apply-patch+yaml: &patch {schema: {type: object}}
          application/json-patch+json: *patch
          application/merge-patch+json: *patch
          application/strategic-merge-patch+json: *patch
    put:
      operationId: putRack
      parameters: [{name: Rack-Version, in: header, required: true, schema: {type: string, enum: ["2"]}}]
      requestBody:
        content:
          multipart/form-data: &rack
            schema: {type: object, properties: {photo: {type: string, format: binary}, tags: *texts, port: {type: string, format: int-or-string}}}
          application/json: *rack
  /racks/{id}/files:
    post: {operationId: attach, parameters: [*id], requestBody: {content: {multipart/form-data: {}}}}
  /racks/{id}/restart:
    post: {operationId: restartRack, parameters: [*id]}
  /manuals/*page:
    get: {operationId: unboundManual}
  /manuals/{name}/index:
    get: {operationId: manualIndex}
  /shelves/{name}:
    get:
      operationId: unboundShelves
      parameters:
        - {name: name, in: path, required: false, schema: *text}
        - {name: Accept, in: header, schema: {const: application/vnd.shelf+json}}
components:
  schemas:
    Kind: {type: string, enum: [bolt, wing nut, a+b]}
    Named: {type: object, required: [serial, name], properties: {serial: {type: string, readOnly: true}, name: *text}}
    Part:
      allOf:
        - $ref: "#/components/schemas/Named"
        - properties: {count: *whole, price: {type: number, format: float}, made: {type: string, format: date-time}, note: {type: [string, "null"]}}
    Kit: {type: object, properties: {name: *text, kits: {type: array, items: {$ref: "#/components/schemas/Kit"}}}}
