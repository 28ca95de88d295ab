overlay: 1.0.0
info: {title: Logos officium tools, version: 1.0.0}
actions:
  - target: $
    update:
      x-mcp:
        instructions: >-
          Logos officium supports an engineering manager: people, teams, OKRs, incidents and reviews. Start with
          status or daily_summary; most reads are cached for five minutes, and null means that the cache is cold.
        compounds:
          status:
            description: "The state now, in one call: health, incidents and working_mode."
            parts:
              health: {tool: health}
              incidents: {tool: incidents}
              working_mode: {tool: working_mode}
          daily_summary:
            description: "What needs attention today, in one call: briefing, nudges, goals and okrs."
            parts:
              briefing: {tool: briefing}
              nudges: {tool: nudges}
              goals: {tool: goals}
              okrs: {tool: okrs}

  # People and teams
  - target: $.paths['/briefing'].get
    update:
      x-mcp:
        name: briefing
        description: The latest management briefing and its action items. Null if there is none yet.
  - target: $.paths['/management'].get
    update:
      x-mcp:
        name: management
        description: People with their 1:1s and load, plus coaching and feedback follow-ups. Null if the cache is cold.
  - target: $.paths['/team/health'].get
    update:
      x-mcp:
        name: team_health
        description: Each team's members and load, and whether it is falling behind. Null if the cache is cold.
  - target: $.paths['/review-cycles'].get
    update:
      x-mcp:
        name: review_cycles
        description: Performance reviews, their due dates and missing peer feedback. Null if the cache is cold.
  - target: $.paths['/status-reports'].get
    update:
      x-mcp:
        name: status_reports
        description: When status reports were written and whether one is due; not their text. Null if the cache is cold.

  # Goals
  - target: $.paths['/goals'].get
    update:
      x-mcp:
        name: goals
        description: The manager's own goals, and which are stale. Null if the cache is cold.
  - target: $.paths['/okrs'].get
    update:
      x-mcp:
        name: okrs
        description: Quarterly objectives and key results, and which are at risk. Null if the cache is cold.
  - target: $.paths['/smart-goals'].get
    update:
      x-mcp:
        name: smart_goals
        description: Team members' individual SMART goals, and which are overdue. Null if the cache is cold.

  # Incidents
  - target: $.paths['/incidents'].get
    update:
      x-mcp:
        name: incidents
        description: Incidents, open and closed, and which lack a postmortem. Null if the cache is cold.
  - target: $.paths['/postmortem-actions'].get
    update:
      x-mcp:
        name: postmortem_actions
        description: Follow-up actions from postmortems, with owners and due dates. Null if the cache is cold.

  # Nudges
  - target: $.paths['/nudges'].get
    update:
      x-mcp:
        name: nudges
        description: Suggested next management actions, each with a priority and a source_id.
  - target: $.paths['/nudges/{source_id}/act'].post
    update:
      x-mcp:
        name: nudge_act
        description: Acknowledge that a nudge was acted on. Runs and stores nothing.
        destructive: false
        idempotent: true
        arguments:
          # Real ids hold colons, spaces and people's names.
          source_id: &nudge
            description: Exactly as nudges gives it.
            schema: {pattern: "^[^/]+$"}
            message: the API cannot reach a nudge whose id is empty or holds "/"
  - target: $.paths['/nudges/{source_id}/dismiss'].post
    update:
      x-mcp:
        name: nudge_dismiss
        description: Dismiss a nudge. The server stores nothing, so it stays listed.
        destructive: false
        idempotent: true
        arguments: {source_id: *nudge}

  # The profile
  - target: $.paths['/profile'].get
    update:
      x-mcp:
        name: profile
        description: The dimensions of the manager's own profile, each with a summary and fact count.
  - target: $.paths['/profile/{dimension}'].get
    update:
      x-mcp:
        name: profile_dimension
        description: The facts in one dimension that profile lists.
        arguments:
          dimension: &segment
            schema: {pattern: "^[a-zA-Z0-9_-]+$"}
            message: use only letters, digits, "_" and "-"
  - target: $.paths['/profile/correct'].post
    update:
      x-mcp:
        name: profile_correct
        description: Set a fact in a dimension that profile lists, replacing any old value.
        destructive: true
        idempotent: true
        arguments:
          value:
            schema: {not: {type: string, pattern: '^\s*[Dd][Ee][Ll][Ee][Tt][Ee]\s*$'}}
            message: the API takes the value "delete" as an order to erase the fact, and no tool here erases facts

  # The service
  - target: $.paths['/health'].get
    update:
      x-mcp:
        name: health
        description: Whether the officium service is up. For teams, use team_health.
  - target: $.paths['/agents'].get
    update:
      x-mcp:
        name: agents
        description: Available agents with their commands and flags; not whether they are running.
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
        description: Switch the working mode.
        aliases: {cycle_mode_set: ""}
        destructive: false
        idempotent: true
  - target: $.paths['/scout/decisions'].get
    update:
      x-mcp:
        name: scout_decisions
        description: Past decisions on adopting technology components.
  - target: $.paths['/scout/{component}/decide'].post
    update:
      x-mcp:
        name: scout_decide
        description: Record a decision on adopting a technology component. Installs nothing.
        destructive: false
        idempotent: false
        arguments:
          component: *segment
          decision:
            schema: {enum: [adopted, deferred, dismissed]}
            message: use adopted, deferred or dismissed
          notes: {default: ""}

  # Not served
  - {target: "$.paths['/status'].get", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/agents/{name}/run'].post", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/agents/runs/current']['get','delete']", update: {x-mcp: {hide: true}}}
  - {target: "$.paths['/cycle-mode']['get','put']", update: {x-mcp: {hide: true}}}
