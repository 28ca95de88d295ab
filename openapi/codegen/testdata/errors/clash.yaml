openapi: 3.0.3
info: {title: Clash, version: "1"}
paths:
  /before: {get: {}}
  /parts:
    patch:
      operationId: mend
      requestBody:
        content:
          application/x+json:
            schema: {$ref: "#/components/schemas/MendApplicationXPlusJSONRequestBody"}
  /after: {get: {}}
components:
  schemas:
    MendApplicationXPlusJSONRequestBody: {properties: {name: {type: string}}}
