openapi: 3.1.0
info: {title: Office, version: "1"}
servers: [{url: "http://office.test"}]
security: [{bearer: []}]
components:
  securitySchemes: {bearer: {type: http, scheme: bearer}}
x-mcp:
  compounds:
    replace_note:
      description: Remove a note and add another.
      input: {properties: {id: {type: string}, text: {type: string}}}
      parts:
        removed: {tool: remove_note, arguments: {id: $args.id}}
        added: {tool: add_note, arguments: {text: $args.text}}
        again: {tool: get_note, arguments: {id: $parts.added.id}}
paths:
  /notes:
    post:
      operationId: add_note
      x-mcp: {destructive: false}
      parameters: [{name: tag, in: query, schema: {type: string}}]
      requestBody:
        content:
          application/json: {schema: {type: object, properties: {text: {type: string}}}}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: get_note
      x-mcp: {resource: {uri: "office://notes/{id}"}}
    delete: {operationId: remove_note}
    put: {operationId: clear_note}
  /scans:
    post:
      operationId: add_scan
      requestBody:
        content:
          multipart/form-data: {schema: {type: object, properties: {scan: {type: string, format: binary}}}}
