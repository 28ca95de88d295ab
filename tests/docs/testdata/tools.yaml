overlay: 1.0.0
actions:
  - target: $.paths['/pets'].get
    update: {x-mcp: {name: pets}}
