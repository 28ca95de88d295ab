openapi: 3.1.0
info: {title: Pets, version: "2"}
paths:
  /pets:
    get: {operationId: listPets, parameters: [{name: shop, in: query, required: true, schema: {type: string}}]}
  /toys:
    get: {operationId: listToys}
