overlay: 1.0.0
info: {title: Logos council tools, version: 1.0.0}
actions:
  - target: $
    update:
      x-mcp:
        instructions: >-
          Logos council runs one operator's personal environment: system health, events, goals, nudges and their
          profile. Start with status or daily_summary; most reads are cached, and may lag a write by two minutes.
        compounds:
          status:
            description: "The system now, in one call: health, gpu, each container's state and working_mode. infrastructure has the timers."
            parts:
              health: {tool: health}
              gpu: {tool: gpu}
              # Timers are left out by name too, for when there are no containers to pick from.
              infrastructure: {tool: infrastructure, fields: "containers.name,containers.state,containers.health,-timers"}
              working_mode: {tool: working_mode}
          daily_summary:
            description: "What needs attention today, in one call: briefing, nudges, goals and drift."
            parts:
              briefing: {tool: briefing}
              nudges: {tool: nudges}
              goals: {tool: goals}
              drift: {tool: drift}
        prompts:
          daily_review:
            description: Review the system and the day, and choose what to do next.
            arguments:
              - {name: focus, description: What to weigh most., default: whatever is most urgent}
            text: >-
              Call status and daily_summary. Tell me what is failing, stale or due, then propose up to three next
              actions, each with its reason. Focus on: {focus}. Ask me before you change anything.

  # The system
  - target: $.paths['/health'].get
    update:
      x-mcp:
        name: health
        description: Latest health check, with overall status and failed checks. Null if the cache is cold.
  - target: $.paths['/health/history'].get
    update:
      x-mcp:
        name: health_history
        description: The last 48 health checks, and uptime.
  - target: $.paths['/gpu'].get
    update:
      x-mcp:
        name: gpu
        description: GPU memory, temperature and loaded models. Null if there is no reading yet.
  - target: $.paths['/infrastructure'].get
    update:
      x-mcp:
        name: infrastructure
        description: State of Docker containers and systemd timers.
  - target: $.paths['/cost'].get
    update:
      x-mcp:
        name: cost
        description: LLM spending today, on average and by model. Null if the cache is cold.
  - target: $.paths['/drift'].get
    update:
      x-mcp:
        name: drift
        description: Where the documentation disagrees with the running system. Null if there is no report yet.
  - target: $.paths['/agents'].get
    update:
      x-mcp:
        name: agents
        description: Available agents with their commands, flags and models; not whether they are running.
  - target: $.paths['/manual'].get
    update:
      x-mcp:
        name: manual
        description: The system's operations manual, in Markdown.
        resource: {uri: "logos://manual", mimeType: text/markdown, field: content}
  - target: $.paths['/working-mode'].get
    update:
      x-mcp:
        name: working_mode
        description: The current working mode, and when it was set.
        aliases: {cycle_mode: ""}
  - target: $.paths['/working-mode'].put
    update:
      x-mcp:
        name: working_mode_set
        description: Switch the working mode. Current servers refuse fortress.
        aliases: {cycle_mode_set: ""}
        destructive: false
        idempotent: true

  # The operator's day
  - target: $.paths['/briefing'].get
    update:
      x-mcp:
        name: briefing
        description: The latest daily briefing and its action items. Null if there is none yet.
  - target: $.paths['/goals'].get
    update:
      x-mcp:
        name: goals
        description: The operator's goals, their progress, and which are stale.
  - target: $.paths['/copilot'].get
    update:
      x-mcp:
        name: copilot
        description: One short remark on what matters right now.
  - target: $.paths['/workspace'].get
    update:
      x-mcp:
        name: workspace
        description: "What the operator is doing at the desk: app, activity, presence and gear. Empty if unknown."
  - target: $.paths['/nudges'].get
    update:
      x-mcp:
        name: nudges
        description: Suggested next actions, each with a priority and a source_id.
  - target: $.paths['/nudges/{source_id}/act'].post
    update:
      x-mcp:
        name: nudge_act
        description: Record that a nudge was acted on. Runs nothing.
        destructive: false
        idempotent: false
        arguments:
          # Real ids hold colons, spaces and free text.
          source_id: &nudge
            description: Exactly as nudges gives it.
            schema: {pattern: "^[^/]+$"}
            message: the API cannot reach a nudge whose id is empty or holds "/"
  - target: $.paths['/nudges/{source_id}/dismiss'].post
    update:
      x-mcp:
        name: nudge_dismiss
        description: Hide a nudge for 48 hours, from the next cache refresh.
        destructive: false
        idempotent: false
        arguments: {source_id: *nudge}
  - target: $.paths['/accommodations'].get
    update:
      x-mcp:
        name: accommodations
        description: Ways the system adapts to the operator's attention and energy, active or not. Null if the cache is cold.
  - target: $.paths['/accommodations/{accommodation_id}/confirm'].post
    update:
      x-mcp:
        name: accommodation_confirm
        description: Turn an accommodation on. Current servers answer 500.
        destructive: false
        idempotent: true
        arguments:
          accommodation_id: &segment
            schema: {pattern: "^[a-zA-Z0-9_-]+$"}
            message: use only letters, digits, "_" and "-"
  - target: $.paths['/accommodations/{accommodation_id}/disable'].post
    update:
      x-mcp:
        name: accommodation_disable
        description: Turn an accommodation off. Current servers answer 500.
        destructive: false
        idempotent: true
        arguments: {accommodation_id: *segment}

  # Scout
  - target: $.paths['/scout'].get
    update:
      x-mcp:
        name: scout
        description: Technology scan, rating each component adopt, evaluate, monitor or current-best. Null if there is none yet.
  - target: $.paths['/scout/decisions'].get
    update:
      x-mcp:
        name: scout_decisions
        description: Past decisions on scout's recommendations.
  - target: $.paths['/scout/{component}/decide'].post
    update:
      x-mcp:
        name: scout_decide
        description: Record a decision on a component that scout lists. Installs nothing.
        destructive: false
        idempotent: false
        arguments:
          component: *segment
          decision:
            schema: {enum: [adopted, deferred, dismissed]}
            message: use adopted, deferred or dismissed
          notes: {default: ""}

  # The profile
  - target: $.paths['/profile'].get
    update:
      x-mcp:
        name: profile
        description: The dimensions of the operator's profile, each with a summary and fact count.
  - target: $.paths['/profile/{dimension}'].get
    update:
      x-mcp:
        name: profile_dimension
        description: The facts in one dimension that profile lists. Refused (403) in public stream mode.
        arguments: {dimension: *segment}
        resource: {uri: "logos://profile/{dimension}", mimeType: application/json}
  - target: $.paths['/readiness'].get
    update:
      x-mcp:
        name: readiness
        description: How complete the operator's profile is, and its gaps. Null if the cache is cold.
  - target: $.paths['/profile/facts/pending'].get
    update:
      x-mcp:
        name: profile_pending
        description: Observed facts that are not yet in the profile.
  - target: $.paths['/profile/facts/flush'].post
    update:
      x-mcp:
        name: profile_flush
        description: Merge all that profile_pending lists into the profile, and empty that list.
        destructive: true
        idempotent: true
  - target: $.paths['/profile/correct'].post
    update:
      x-mcp:
        name: profile_correct
        description: Set a profile fact, replacing any old value. An unknown dimension is created.
        destructive: true
        idempotent: true
        arguments:
          value:
            schema: {not: {type: string, pattern: '^\s*[Dd][Ee][Ll][Ee][Tt][Ee]\s*$'}}
            message: the API takes the value "delete" as an order to erase the fact; to do that, use profile_delete
  - target: $.paths['/profile/delete'].post
    update:
      x-mcp:
        name: profile_delete
        description: Erase a profile fact. Answers ok even for an unknown key.
        destructive: true
        idempotent: true

  # The chronicle
  - target: $.paths['/chronicle'].get
    update:
      x-mcp:
        name: chronicle
        description: Raw system events in a time window, newest first.
        arguments: &filters
          since:
            default: -1h
            schema: &time {pattern: '^(-[0-9]*\.?[0-9]+[smh]|[0-9]{4}.+)$'}
            message: &times use ISO 8601, or "-" with a number and s, m or h; a day ago is -24h
          until: {schema: *time, message: *times}
          source: &filter
            schema: {minLength: 1}
            message: an empty filter matches nothing; leave it out
          event_type: *filter
          trace_id: *filter
  - target: $.paths['/chronicle/narrate'].get
    update:
      x-mcp:
        name: chronicle_narrate
        description: Have an LLM answer a question about the events in a time window. Slow; if it fails, use chronicle.
        timeout: 90s
        arguments: *filters

  # Queries. Older servers stream the answer; current ones start a job.
  - target: $.paths['/query/run'].post
    update:
      x-mcp:
        name: query
        description: >-
          Ask an LLM agent about development history, system operations or stored knowledge. Slow. The answer comes
          with the agent_type and any job_id for query_refine.
        readOnly: false
        destructive: false
        idempotent: false
        arguments:
          query: {name: question}
        stream: &stream
          text: {event: text_delta, field: content}
          separator: ""
          end: {event: done}
          error: {event: error, field: message}
          notes:
            agent_type: {event: done, field: agent_used}
        poll: &poll
          tool: query_result
          cancel: query_cancel
          arguments: {query_id: id}
          status: status
          running: [running]
          failed: [error]
          text: markdown
          error: error
          notes: {agent_type: agent_type, job_id: id}
  - target: $.paths['/query/refine'].post
    update:
      x-mcp:
        name: query_refine
        description: Ask a follow-up to an answer from query.
        readOnly: false
        destructive: false
        idempotent: false
        arguments:
          query: {name: question}
          prior_result: {description: "The earlier answer; its first 4,000 characters are used."}
          agent_type: {description: "As given with that answer: dev_story, system_ops or knowledge."}
          parent_id: {description: "That answer's job_id, if it had one.", default: ""}
        stream: *stream
        poll: *poll
  - target: $.paths['/query/{query_id}'].get
    update:
      x-mcp:
        name: query_result
        description: Fetch a query's status and answer by its job_id, as after a time-out.
        arguments: {query_id: *segment}
  - target: $.paths['/query/{query_id}'].delete
    update:
      x-mcp:
        name: query_cancel
        hide: true
        arguments: {query_id: *segment}

  # Not served
  - {target: "$.paths['/query/agents'].get", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/query/list'].get", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/events/stream'].get", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/agents/{name}/run'].post", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/agents/runs/current']['get','delete']", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/cycle-mode']['get','put']", update: {x-mcp: {hide: true}}}
