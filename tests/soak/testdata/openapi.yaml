openapi: 3.1.0
info: {title: Faulty, version: "1"}
x-mcp:
  compounds:
    overview:
      description: Two reads at once.
      input: &input {properties: {id: {type: string}}, required: [id]}
      parts:
        item: {tool: read, arguments: &id {id: $args.id}}
        text: {tool: text, arguments: *id}
    copy:
      description: A read, then a write.
      input: *input
      parts:
        item: {tool: read, arguments: *id}
        saved: {tool: write, arguments: {id: $parts.item.id}}
paths:
  /items/{id}:
    parameters: &path [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: read
      responses: &json {"200": {description: An object., content: {application/json: {schema: {type: object}}}}}
    post:
      operationId: write
      # With this header, net/http would send a POST again of its own accord.
      parameters: [{name: Idempotency-Key, in: header, schema: {type: string}}]
      x-mcp: {arguments: {Idempotency-Key: {default: key}}}
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {note: {type: string}}}}}}
      responses: *json
    delete: {operationId: remove, responses: *json}
  /texts/{id}:
    parameters: *path
    get: {operationId: text}
  /streams/{id}:
    parameters: *path
    post:
      operationId: stream
      responses: *json
      x-mcp: {stream: {text: {event: message}, separator: "", end: {event: done}}}
  /jobs/{id}:
    parameters: *path
    post:
      operationId: job
      responses: *json
      x-mcp: {poll: {tool: job_record, cancel: job_cancel, arguments: {id: id}, status: status, running: [running], text: text}}
    get: {operationId: job_record, responses: *json}
    delete: {operationId: job_cancel}
