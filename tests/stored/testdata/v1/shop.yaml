openapi: 3.1.0
info: {title: Shop, version: "1"}
paths:
  /orders:
    get: {operationId: listOrders}
    post: {operationId: createOrder}
    delete:
      operationId: deleteOrders
      parameters: [{name: ids, in: query, schema: {type: array, items: {type: integer}}}]
  /orders/{id}:
    get: {operationId: getOrder}
  /files/{path}:
    get: {operationId: getFile}
  /jobs/{id}:
    get: {operationId: getJob}
    delete: {operationId: cancelJob}
  /chat:
    post: {operationId: chat}
