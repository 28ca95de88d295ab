openapi: 3.1.0
info: {title: Clients, version: "1"}
servers: [{url: "http://office.test"}]
paths:
  /answer:
    get: {operationId: read}
    post: {operationId: write}
  /jobs:
    post:
      operationId: start_job
      x-mcp:
        poll:
          tool: get_job
          arguments: {id: id}
          status: status
          running: [running]
          failed: [failed]
          text: text
          error: error
          notes: {job_id: id}
  /jobs/{id}:
    get:
      operationId: get_job
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
