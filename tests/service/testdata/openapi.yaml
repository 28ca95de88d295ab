openapi: 3.1.0
info: {title: Items, version: "1"}
paths:
  /items/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {operationId: get}
    post: {operationId: add, x-mcp: {destructive: false}}
    delete: {operationId: remove}
