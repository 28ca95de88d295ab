# Every key of x-mcp format 1. This file never changes.
overlay: 1.0.0
info: {title: Shop tools, version: "1"}
actions:
  - target: $
    update:
      x-mcp:
        instructions: Tools for the shop.
        prompts:
          review:
            description: Review an order.
            text: Review {order}.
            arguments: [{name: order, description: Its id., required: false, default: the last one}]
        compounds:
          purge:
            description: Delete the listed orders, and show one.
            input: {properties: {order: {type: string}}, required: [order]}
            parts:
              listed: {tool: list_orders}
              first: {tool: order, arguments: {order: $parts.listed.items.0.ref, _fields: id}}
              asked: {tool: order, arguments: {order: $args.order}}
              deleted: {tool: delete_orders, arguments: {ids: $parts.listed.items.#.id}}
          unused: {hide: true, parts: {one: {tool: get_file, arguments: {path: $$1}}}}
  - target: $.paths['/orders'].get
    update:
      x-mcp: {pin: true, fields: items.id, timeout: 90s, aliases: {orders: ""}}
  - target: $.paths['/orders/{id}'].get
    update:
      x-mcp:
        name: order
        description: One order.
        arguments:
          id: {name: order, description: Its id., default: ord_0, schema: {pattern: ^ord_}, message: order ids start with ord_}
        resource: {uri: "shop://orders/{order}", mimeType: text/plain, field: id}
  - target: $.paths['/files/{path}'].get
    update:
      x-mcp: {arguments: {path: {slashes: true}}}
  - target: $.paths['/orders'].post
    update:
      x-mcp:
        destructive: false
        idempotent: true
        poll:
          tool: get_job
          cancel: cancel_job
          arguments: {id: jobs.0.id}
          status: jobs.0.state
          running: [busy]
          failed: [broken]
          text: out\.text
          error: why
          notes: {job: jobs.0.id}
  - target: $.paths['/jobs/{id}'].delete
    update:
      x-mcp: {hide: true}
  - target: $.paths['/chat'].post
    update:
      x-mcp:
        readOnly: true
        stream:
          text: {event: delta, field: choices.0.text}
          separator: "+"
          end: {data: "[DONE]"}
          error: {event: error, field: message}
          notes: {model: {event: delta, field: model}}
