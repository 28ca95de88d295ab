openapi: 3.1.0
info: {title: Conformance, version: "1"}
paths:
  /text: {get: {summary: Some text.}}
  /image: {get: {summary: An image.}}
  /audio: {get: {summary: A sound.}}
  /bytes: {get: {summary: Other bytes.}}
  /failure: {get: {summary: An error.}}
  /events: {get: {summary: A stream.}}
  /items/{id}:
    get:
      summary: An item.
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
  /write: {post: {summary: A write.}}
