overlay: 1.0.0
info: {title: The names that the suite calls, version: "1"}
actions:
  - target: $
    update:
      x-mcp:
        prompts:
          test_simple_prompt: {description: A prompt., text: Say hello.}
          test_prompt_with_arguments:
            description: A prompt with arguments.
            text: Compare {arg1} with {arg2}.
            arguments: [{name: arg1, required: true}, {name: arg2, required: true}]
  - target: $.paths['/text'].get
    update: {x-mcp: {name: test_simple_text, aliases: {test_logging_tool: ""}, resource: {uri: "test://static-text"}}}
  - target: $.paths['/image'].get
    update: {x-mcp: {name: test_image_content, resource: {uri: "test://static-binary"}}}
  - target: $.paths['/audio'].get
    update: {x-mcp: {name: test_audio_content}}
  - target: $.paths['/bytes'].get
    update: {x-mcp: {name: test_embedded_resource}}
  - target: $.paths['/failure'].get
    update: {x-mcp: {name: test_error_handling}}
  - target: $.paths['/events'].get
    update: {x-mcp: {name: test_tool_with_progress}}
  - target: $.paths['/items/{id}'].get
    update: {x-mcp: {resource: {uri: "test://template/{id}/data"}}}
  - target: $.paths['/write'].post # with --confirm, it asks for input
    update:
      x-mcp:
        name: test_input_required_result_elicitation
        aliases:
          test_input_required_result_request_state: ""
          test_input_required_result_tampered_state: ""
          test_streaming_elicitation: ""
