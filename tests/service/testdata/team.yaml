openapi: 3.1.0
info: {title: Notes, version: "1"}
x-mcp:
  compounds:
    overview: {parts: {one: {tool: list_notes}}}
    count: {tools: [list_notes], script: 'return (await call("list_notes")).length'}
    purge_compound: {parts: {one: {tool: list_notes}, two: {tool: purge_notes}}}
    purge_script: {tools: [purge_notes], script: 'return await call("purge_notes")'}
paths:
  /notes:
    get: {operationId: list_notes, summary: List the notes, x-mcp: {resource: {uri: "notes://all"}}}
    delete:
      operationId: purge_notes
      summary: Delete the notes
      x-mcp: {aliases: {purge_alias: ""}}
      responses: {"200": {content: {application/json: {schema: {$ref: "#/components/schemas/purgeReport"}}}}}
  /files/{path+}:
    get: {operationId: get_file, parameters: [{name: path, in: path, required: true}]}
  /files/trash/purge:
    get: {operationId: purge_trash, x-mcp: {readOnly: false}}
  /internal:
    get: {operationId: internal, x-mcp: {hide: true}}
components:
  schemas:
    purgeReport: {type: array}
