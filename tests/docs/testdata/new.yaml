openapi: 3.1.0
info: {title: Pets, version: "2"}
paths:
  /pets:
    get: {operationId: listPets, parameters: [{name: shop, in: query, required: true, schema: {type: string}}]}
  /toys:
    get: {operationId: listToys}
components:
  securitySchemes:
    appId: {type: apiKey, in: header, name: App-Id}
    appKey: {type: apiKey, in: header, name: App-Key}
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {}}}}
