openapi: 3.1.0
info: {title: Pets, version: "1"}
servers: [{url: "http://127.0.0.1:9"}]
paths:
  /pets:
    get: {operationId: listPets, parameters: [{name: shop, in: query, schema: {type: string}}]}
    delete: {operationId: clearPets}
components:
  securitySchemes:
    appId: {type: apiKey, in: header, name: App-Id}
    appKey: {type: apiKey, in: header, name: App-Key}
    oauth: {type: oauth2, flows: {authorizationCode: {authorizationUrl: /authorize, tokenUrl: /token, scopes: {}}}}
