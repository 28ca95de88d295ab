openapi: "3.0.3"
info:
  title: Logos officium API
  version: "1.0.0"
  description: >-
    The API of hapax-officium, decision support for an engineering manager. Unset strings are empty, times are not
    always RFC 3339, and unknown body fields are ignored. Writes do not refresh cached reads. Examples are invented.
servers: [{url: "http://localhost:8050/api"}]
tags:
  - {name: system, description: The service itself.}
  - {name: management, description: "People, teams, goals and incidents."}
  - {name: nudges, description: Suggested next actions.}
  - {name: agents, description: Agents and their runs.}
  - {name: scout, description: Technology decisions.}
  - {name: profile, description: What is known about the manager.}
  - {name: mode, description: The working mode.}

paths:
  /health:
    get:
      operationId: getHealth
      tags: [system]
      summary: Check that the service is up
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example: {service: logos-api, healthy: true, status: ok}
        "500": {$ref: "#/components/responses/Crash"}

  /status:
    get:
      operationId: getStatus
      tags: [system]
      summary: Get the service status
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ServiceStatus"}
              example: {service: logos-api, healthy: true, status: ok}
        "500": {$ref: "#/components/responses/Crash"}

  /briefing:
    get:
      operationId: getBriefing
      tags: [management]
      summary: Get the management briefing
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Briefing"}
              example:
                headline: The team is steady; one review needs peer feedback
                generated_at: "2026-05-12T07:00:00+00:00"
                body: "All 1:1s are up to date and no incident is open."
                action_items:
                  - {priority: medium, action: Ask for the last peer review of Mira Okafor,
                     reason: Her review is due in ten days.}
                stats:
                  people_count: 1
                  stale_1on1_count: 0
                  overdue_coaching_count: 0
                  overdue_feedback_count: 0
                  high_load_count: 0
                  teams_falling_behind: []
                  management_goal_count: 1
                _freshness: {data_change_age: 5400}
        "500": {$ref: "#/components/responses/Crash"}

  /goals:
    get:
      operationId: getGoals
      tags: [management]
      summary: List the manager's own goals
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Goals"}
              example:
                goals:
                  - {id: delegate-on-call, name: Delegate the on-call rota, status: active, category: primary,
                     last_activity_h: 26, stale: false, progress_summary: Handover drafted,
                     description: The team plans its own rota by July.}
                active_count: 1
                stale_count: 0
                primary_stale: []
        "500": {$ref: "#/components/responses/Crash"}

  /management:
    get:
      operationId: getManagement
      tags: [management]
      summary: List people, coaching and feedback
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Management"}
              example:
                people:
                  - {name: Mira Okafor, team: Platform, role: Senior engineer, cadence: weekly, status: active,
                     cognitive_load: 3, growth_vector: Technical leadership, feedback_style: direct,
                     last_1on1: "2026-05-08", coaching_active: true, stale_1on1: false, days_since_1on1: 4,
                     file_path: people/mira-okafor.md, career_goal_3y: Staff engineer,
                     current_gaps: Influence across teams, current_focus: Queue migration,
                     last_career_convo: "2026-03-17", team_type: platform, interaction_mode: x-as-a-service,
                     skill_level: advanced, will_signal: high, domains: [management], relationship: direct-report}
                coaching:
                  - {title: Lead a design review, person: Mira Okafor, status: active, check_in_by: "2026-05-20",
                     overdue: false, days_overdue: 0, file_path: coaching/design-review.md}
                feedback:
                  - {title: Clear incident updates, person: Mira Okafor, direction: given, category: recognition,
                     follow_up_by: "2026-05-08", followed_up: true, overdue: false, days_overdue: 0,
                     file_path: feedback/incident-updates.md}
                stale_1on1_count: 0
                overdue_coaching_count: 0
                overdue_feedback_count: 0
                high_load_count: 0
                active_people_count: 1
        "500": {$ref: "#/components/responses/Crash"}

  /team/health:
    get:
      operationId: getTeamHealth
      tags: [management]
      summary: Get the load and state of each team
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TeamHealth"}
              example:
                teams:
                  - name: Platform
                    members:
                      - {name: Mira Okafor, team: Platform, role: Senior engineer, cadence: weekly, status: active,
                         cognitive_load: 3, growth_vector: Technical leadership, feedback_style: direct,
                         last_1on1: "2026-05-08", coaching_active: true, stale_1on1: false, days_since_1on1: 4,
                         file_path: people/mira-okafor.md, career_goal_3y: Staff engineer,
                         current_gaps: Influence across teams, current_focus: Queue migration,
                         last_career_convo: "2026-03-17", team_type: platform, interaction_mode: x-as-a-service,
                         skill_level: advanced, will_signal: high, domains: [management], relationship: direct-report}
                    avg_cognitive_load: 3
                    high_load_count: 0
                    stale_1on1_count: 0
                    coaching_active_count: 1
                    size: 1
                    larson_state: repaying-debt
                    larson_evidence: [Load is moderate and coaching is active]
                    team_type: platform
                total_people: 1
                teams_falling_behind: 0
                teams_treading_water: 0
        "500": {$ref: "#/components/responses/Crash"}

  /okrs:
    get:
      operationId: getOKRs
      tags: [management]
      summary: List objectives and key results
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OKRs"}
              example:
                okrs:
                  - objective: Make deploys routine
                    scope: team
                    team: Platform
                    person: ""
                    quarter: "2026-Q2"
                    status: active
                    key_results:
                      - {id: kr1, description: Deploys each week, target: 20, current: 14, unit: deploys,
                         direction: increase, confidence: 0.8, last_updated: "2026-05-08", stale: false}
                    score: null
                    scored_at: ""
                    file_path: okrs/2026-q2-platform.md
                    at_risk_count: 0
                    stale_kr_count: 0
                active_count: 1
                at_risk_count: 0
                stale_kr_count: 0
        "500": {$ref: "#/components/responses/Crash"}

  /smart-goals:
    get:
      operationId: getSmartGoals
      tags: [management]
      summary: List people's SMART goals
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SmartGoals"}
              example:
                goals:
                  - {person: Mira Okafor, specific: Lead the queue migration, status: active, framework: smart,
                     category: career-development, created: "2026-04-01", target_date: "2026-06-30",
                     last_reviewed: "2026-05-01", review_cadence: monthly, linked_okr: "2026-q2-platform",
                     measurable: All six services moved, achievable: Two have moved already,
                     relevant: The old queue blocks deploys, time_bound: By the end of Q2,
                     file_path: goals/queue-migration.md, days_until_due: 49, overdue: false, review_overdue: false,
                     days_since_review: 11}
                active_count: 1
                overdue_count: 0
                review_overdue_count: 0
        "500": {$ref: "#/components/responses/Crash"}

  /incidents:
    get:
      operationId: getIncidents
      tags: [management]
      summary: List incidents
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Incidents"}
              example:
                incidents:
                  - {title: Slow checkout, severity: sev2, status: closed, detected: "2026-04-28T09:14:00",
                     mitigated: "2026-04-28T09:52:00", duration_minutes: 38, impact: Checkout took up to 9 seconds.,
                     root_cause: The connection pool ran out., owner: Mira Okafor, teams_affected: [Platform],
                     file_path: incidents/slow-checkout.md, open: false, has_postmortem: true}
                open_count: 0
                missing_postmortem_count: 0
        "500": {$ref: "#/components/responses/Crash"}

  /postmortem-actions:
    get:
      operationId: getPostmortemActions
      tags: [management]
      summary: List actions from postmortems
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PostmortemActions"}
              example:
                actions:
                  - {title: Alert on pool saturation, incident_ref: slow-checkout, owner: Mira Okafor, status: open,
                     priority: high, due_date: "2026-05-22", completed_date: "",
                     file_path: postmortem-actions/pool-alert.md, overdue: false, days_overdue: 0}
                open_count: 1
                overdue_count: 0
        "500": {$ref: "#/components/responses/Crash"}

  /review-cycles:
    get:
      operationId: getReviewCycles
      tags: [management]
      summary: List performance review cycles
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReviewCycles"}
              example:
                cycles:
                  - {person: Mira Okafor, cycle: "2026-H1", status: in-progress, self_assessment_due: "2026-05-08",
                     self_assessment_received: true, peer_feedback_requested: 3, peer_feedback_received: 2,
                     review_due: "2026-05-22", calibration_date: "2026-05-28", delivered: false,
                     file_path: review-cycles/mira-okafor.md, days_until_review_due: 10, peer_feedback_gap: 1,
                     overdue: false}
                active_count: 1
                overdue_count: 0
                peer_feedback_gap_total: 1
        "500": {$ref: "#/components/responses/Crash"}

  /status-reports:
    get:
      operationId: getStatusReports
      tags: [management]
      summary: List status reports
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StatusReports"}
              example:
                reports:
                  - {date: "2026-05-08", cadence: weekly, direction: upward, generated: true, edited: true,
                     file_path: status-reports/2026-05-08.md, days_since: 4, stale: false}
                latest_date: "2026-05-08"
                stale: false
        "500": {$ref: "#/components/responses/Crash"}

  /nudges:
    get:
      operationId: listNudges
      tags: [nudges]
      summary: List nudges
      responses:
        "200":
          description: Empty while the cache is cold.
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Nudge"}}
              example:
                - {category: people, priority_score: 45, priority_label: medium,
                   title: "1:1 with Mira Okafor on Friday", detail: Her review is due in ten days.,
                   suggested_action: Prepare the agenda., command_hint: "", source_id: "management:1on1:Mira Okafor"}
        "500": {$ref: "#/components/responses/Crash"}

  /nudges/{source_id}/act:
    post:
      operationId: actOnNudge
      tags: [nudges]
      summary: Acknowledge that a nudge was acted on
      parameters: [{$ref: "#/components/parameters/SourceID"}]
      responses:
        "200":
          description: Nothing is run.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NudgeOutcome"}
              example: {status: ok, source_id: "management:1on1:Mira Okafor", action: executed}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /nudges/{source_id}/dismiss:
    post:
      operationId: dismissNudge
      tags: [nudges]
      summary: Dismiss a nudge
      parameters: [{$ref: "#/components/parameters/SourceID"}]
      responses:
        "200":
          description: Nothing is stored, so the nudge stays listed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NudgeOutcome"}
              example: {status: ok, source_id: "management:1on1:Mira Okafor", action: dismissed}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /agents:
    get:
      operationId: listAgents
      tags: [agents]
      summary: List agents
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Agent"}}
              example:
                - name: management_prep
                  uses_llm: true
                  description: "Prepares a 1:1."
                  command: uv run python -m agents.management_prep
                  module: agents.management_prep
                  flags:
                    - {flag: "--person", description: Whom to prepare for., flag_type: value, default: null,
                       choices: null, metavar: NAME}
        "500": {$ref: "#/components/responses/Crash"}

  /agents/{name}/run:
    post:
      operationId: runAgent
      tags: [agents]
      summary: Run an agent
      description: At most five runs a minute. Disconnecting does not stop the run.
      parameters: [{name: name, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AgentRunRequest"}}}
      responses:
        "200":
          description: >-
            An output event for each line, then done or error. A failed run is done with a non-zero exit_code.
          content:
            text/event-stream:
              schema: {type: string}
              example: |+
                event: output
                data: {"line": "Reading the notes on Mira Okafor"}

                event: output
                data: {"line": "Agenda saved"}

                event: done
                data: {"exit_code": 0, "duration": 2.4}

        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Busy"}
        "422": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TooMany"}
        "500": {$ref: "#/components/responses/Crash"}

  /agents/runs/current:
    get:
      operationId: getAgentRun
      tags: [agents]
      summary: Get the running agent
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AgentRun"}
              example: {running: true, agent_name: management_prep, pid: 48213, elapsed_s: 1.6}
        "500": {$ref: "#/components/responses/Crash"}
    delete:
      operationId: cancelAgentRun
      tags: [agents]
      summary: Stop the running agent
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AgentRunCancellation"}
              example: {status: cancelled}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/Crash"}

  /scout/decisions:
    get:
      operationId: listScoutDecisions
      tags: [scout]
      summary: List decisions on scouted components
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ScoutDecisions"}
              example:
                decisions:
                  - {component: cloud-llm, decision: deferred, timestamp: "2026-05-04T16:20:11+00:00",
                     notes: Look again after the next price change.}
        "500": {$ref: "#/components/responses/Crash"}

  /scout/{component}/decide:
    post:
      operationId: recordScoutDecision
      tags: [scout]
      summary: Record a decision on a component
      parameters:
        - {name: component, in: path, required: true, schema: {type: string}, description: A registry key; not checked.}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ScoutDecisionRequest"}}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ScoutDecision"}
              example: {component: vector-database, decision: adopted, timestamp: "2026-05-12T14:30:05+00:00",
                notes: Upgrade on Friday.}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /profile:
    get:
      operationId: getProfile
      tags: [profile]
      summary: Summarise the profile
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Profile"}
              example:
                dimensions: [{name: management_practice, fact_count: 2, summary: Keeps a steady weekly rhythm.}]
                missing: [self_awareness]
                total_facts: 2
                version: 4
                updated_at: "2026-05-12T06:00:00+00:00"
        "500": {$ref: "#/components/responses/Crash"}

  /profile/{dimension}:
    get:
      operationId: getProfileDimension
      tags: [profile]
      summary: Get one dimension's facts
      description: An empty dimension is 404.
      parameters: [{name: dimension, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProfileDimension"}
              example:
                name: management_practice
                summary: Keeps a steady weekly rhythm.
                facts:
                  - {key: one_on_one_cadence, value: weekly, confidence: 0.9, source: meeting-notes}
                  - {key: feedback_timing, value: within two days, confidence: 0.7, source: feedback-notes}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /profile/correct:
    post:
      operationId: correctProfileFact
      tags: [profile]
      summary: Set a fact
      description: An unknown dimension is 400.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/FactCorrection"}}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProfileOutcome"}
              example: {status: ok, result: Applied 1 correction.}
        "400": {$ref: "#/components/responses/BadRequest"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /working-mode:
    get:
      operationId: getWorkingMode
      tags: [mode]
      summary: Get the working mode
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WorkingMode"}
              example: {mode: rnd, switched_at: "2026-05-11T13:02:44+00:00"}
        "500": {$ref: "#/components/responses/Crash"}
    put:
      operationId: setWorkingMode
      tags: [mode]
      summary: Switch the working mode
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/WorkingModeRequest"}}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WorkingMode"}
              example: {mode: research, switched_at: "2026-05-12T14:30:05+00:00"}
        "422": {$ref: "#/components/responses/Refused"}
        "500": {$ref: "#/components/responses/SwitchFailed"}

  /cycle-mode:
    get:
      operationId: getCycleMode
      tags: [mode]
      summary: Get the working mode (twin of /working-mode)
      deprecated: true
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WorkingMode"}
              example: {mode: rnd, switched_at: "2026-05-11T13:02:44+00:00"}
        "500": {$ref: "#/components/responses/Crash"}
    put:
      operationId: setCycleMode
      tags: [mode]
      summary: Switch the working mode (twin of /working-mode)
      deprecated: true
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/WorkingModeRequest"}}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WorkingMode"}
              example: {mode: research, switched_at: "2026-05-12T14:30:05+00:00"}
        "422": {$ref: "#/components/responses/Refused"}
        "500": {$ref: "#/components/responses/SwitchFailed"}

components:
  headers:
    CacheAge:
      description: Seconds since the cache was filled, or -1 while it is cold. It refreshes every 300 s.
      schema: {type: integer}
  parameters:
    SourceID:
      name: source_id
      in: path
      required: true
      schema: {type: string}
      description: As listed by /nudges. One that holds a slash cannot be reached.
  responses:
    BadRequest:
      description: A value is not one that the server knows.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    NotFound:
      description: No such item.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Busy:
      description: Another agent is running.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Invalid:
      description: The request does not fit its schema.
      content: {application/json: {schema: {$ref: "#/components/schemas/ValidationProblem"}}}
    Refused:
      description: The request does not fit its schema, or a value is refused.
      content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
    TooMany:
      description: Too many runs; try again later.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    SwitchFailed:
      description: The switch failed.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Crash:
      description: An unhandled fault.
      content: {text/plain: {schema: {type: string}, example: Internal Server Error}}
  schemas:
    Health:
      type: object
      required: [service, healthy, status]
      properties:
        service: {type: string}
        healthy: {type: boolean}
        status: {type: string}
    ServiceStatus:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [service, healthy, status]
      properties:
        service: {type: string}
        healthy: {type: boolean}
        status: {type: string}
    Briefing:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [headline, generated_at, body, action_items, stats, _freshness]
      properties:
        headline: {type: string}
        generated_at: {type: string}
        body: {type: string}
        action_items: {type: array, items: {$ref: "#/components/schemas/ActionItem"}}
        stats: {$ref: "#/components/schemas/BriefingStats"}
        _freshness: {$ref: "#/components/schemas/Freshness"}
    ActionItem:
      type: object
      required: [priority, action, reason]
      properties:
        priority: {type: string, description: "high, medium or low"}
        action: {type: string}
        reason: {type: string}
    BriefingStats:
      type: object
      required: [people_count, stale_1on1_count, overdue_coaching_count, overdue_feedback_count, high_load_count,
        teams_falling_behind, management_goal_count]
      properties:
        people_count: {type: integer}
        stale_1on1_count: {type: integer}
        overdue_coaching_count: {type: integer}
        overdue_feedback_count: {type: integer}
        high_load_count: {type: integer}
        teams_falling_behind: {type: array, items: {type: string}}
        management_goal_count: {type: integer}
    Freshness:
      type: object
      required: [data_change_age]
      properties:
        data_change_age: {type: integer}
    Goals:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [goals, active_count, stale_count, primary_stale]
      properties:
        goals: {type: array, items: {$ref: "#/components/schemas/Goal"}}
        active_count: {type: integer}
        stale_count: {type: integer}
        primary_stale: {type: array, items: {type: string}}
    Goal:
      type: object
      required: [id, name, status, category, last_activity_h, stale, progress_summary, description]
      properties:
        id: {type: string}
        name: {type: string}
        status: {type: string}
        category: {type: string, description: primary or secondary}
        last_activity_h: {type: number, format: double, nullable: true}
        stale: {type: boolean}
        progress_summary: {type: string}
        description: {type: string}
    Management:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [people, coaching, feedback, stale_1on1_count, overdue_coaching_count, overdue_feedback_count,
        high_load_count, active_people_count]
      properties:
        people: {type: array, items: {$ref: "#/components/schemas/Person"}}
        coaching: {type: array, items: {$ref: "#/components/schemas/Coaching"}}
        feedback: {type: array, items: {$ref: "#/components/schemas/Feedback"}}
        stale_1on1_count: {type: integer}
        overdue_coaching_count: {type: integer}
        overdue_feedback_count: {type: integer}
        high_load_count: {type: integer}
        active_people_count: {type: integer}
    Person:
      type: object
      required: [name, team, role, cadence, status, cognitive_load, growth_vector, feedback_style, last_1on1,
        coaching_active, stale_1on1, days_since_1on1, file_path, career_goal_3y, current_gaps, current_focus,
        last_career_convo, team_type, interaction_mode, skill_level, will_signal, domains, relationship]
      properties:
        name: {type: string}
        team: {type: string}
        role: {type: string}
        cadence: {type: string}
        status: {type: string}
        cognitive_load: {type: integer, nullable: true}
        growth_vector: {type: string}
        feedback_style: {type: string}
        last_1on1: {type: string}
        coaching_active: {type: boolean}
        stale_1on1: {type: boolean}
        days_since_1on1: {type: integer, nullable: true}
        file_path: {type: string, nullable: true}
        career_goal_3y: {type: string}
        current_gaps: {type: string}
        current_focus: {type: string}
        last_career_convo: {type: string}
        team_type: {type: string}
        interaction_mode: {type: string}
        skill_level: {type: string}
        will_signal: {type: string}
        domains: {type: array, items: {type: string}}
        relationship: {type: string}
    Coaching:
      type: object
      required: [title, person, status, check_in_by, overdue, days_overdue, file_path]
      properties:
        title: {type: string}
        person: {type: string}
        status: {type: string}
        check_in_by: {type: string}
        overdue: {type: boolean}
        days_overdue: {type: integer}
        file_path: {type: string, nullable: true}
    Feedback:
      type: object
      required: [title, person, direction, category, follow_up_by, followed_up, overdue, days_overdue, file_path]
      properties:
        title: {type: string}
        person: {type: string}
        direction: {type: string}
        category: {type: string}
        follow_up_by: {type: string}
        followed_up: {type: boolean}
        overdue: {type: boolean}
        days_overdue: {type: integer}
        file_path: {type: string, nullable: true}
    TeamHealth:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [teams, total_people, teams_falling_behind, teams_treading_water]
      properties:
        teams: {type: array, items: {$ref: "#/components/schemas/Team"}}
        total_people: {type: integer}
        teams_falling_behind: {type: integer}
        teams_treading_water: {type: integer}
    Team:
      type: object
      required: [name, members, avg_cognitive_load, high_load_count, stale_1on1_count, coaching_active_count, size,
        larson_state, larson_evidence, team_type]
      properties:
        name: {type: string}
        members: {type: array, items: {$ref: "#/components/schemas/Person"}}
        avg_cognitive_load: {type: number, format: double, nullable: true}
        high_load_count: {type: integer}
        stale_1on1_count: {type: integer}
        coaching_active_count: {type: integer}
        size: {type: integer}
        larson_state: {type: string}
        larson_evidence: {type: array, items: {type: string}}
        team_type: {type: string}
    OKRs:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [okrs, active_count, at_risk_count, stale_kr_count]
      properties:
        okrs: {type: array, items: {$ref: "#/components/schemas/OKR"}}
        active_count: {type: integer}
        at_risk_count: {type: integer}
        stale_kr_count: {type: integer}
    OKR:
      type: object
      required: [objective, scope, team, person, quarter, status, key_results, score, scored_at, file_path,
        at_risk_count, stale_kr_count]
      properties:
        objective: {type: string}
        scope: {type: string}
        team: {type: string}
        person: {type: string}
        quarter: {type: string}
        status: {type: string}
        key_results: {type: array, items: {$ref: "#/components/schemas/KeyResult"}}
        score: {type: number, format: double, nullable: true}
        scored_at: {type: string}
        file_path: {type: string, nullable: true}
        at_risk_count: {type: integer}
        stale_kr_count: {type: integer}
    KeyResult:
      type: object
      required: [id, description, target, current, unit, direction, confidence, last_updated, stale]
      properties:
        id: {type: string}
        description: {type: string}
        target: {type: number, format: double}
        current: {type: number, format: double}
        unit: {type: string}
        direction: {type: string}
        confidence: {type: number, format: double, nullable: true}
        last_updated: {type: string}
        stale: {type: boolean}
    SmartGoals:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [goals, active_count, overdue_count, review_overdue_count]
      properties:
        goals: {type: array, items: {$ref: "#/components/schemas/SmartGoal"}}
        active_count: {type: integer}
        overdue_count: {type: integer}
        review_overdue_count: {type: integer}
    SmartGoal:
      type: object
      required: [person, specific, status, framework, category, created, target_date, last_reviewed, review_cadence,
        linked_okr, measurable, achievable, relevant, time_bound, file_path, days_until_due, overdue, review_overdue,
        days_since_review]
      properties:
        person: {type: string}
        specific: {type: string}
        status: {type: string}
        framework: {type: string}
        category: {type: string}
        created: {type: string}
        target_date: {type: string}
        last_reviewed: {type: string}
        review_cadence: {type: string}
        linked_okr: {type: string}
        measurable: {type: string}
        achievable: {type: string}
        relevant: {type: string}
        time_bound: {type: string}
        file_path: {type: string, nullable: true}
        days_until_due: {type: integer, nullable: true}
        overdue: {type: boolean}
        review_overdue: {type: boolean}
        days_since_review: {type: integer, nullable: true}
    Incidents:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [incidents, open_count, missing_postmortem_count]
      properties:
        incidents: {type: array, items: {$ref: "#/components/schemas/Incident"}}
        open_count: {type: integer}
        missing_postmortem_count: {type: integer}
    Incident:
      type: object
      required: [title, severity, status, detected, mitigated, duration_minutes, impact, root_cause, owner,
        teams_affected, file_path, open, has_postmortem]
      properties:
        title: {type: string}
        severity: {type: string}
        status: {type: string}
        detected: {type: string}
        mitigated: {type: string}
        duration_minutes: {type: integer, nullable: true}
        impact: {type: string}
        root_cause: {type: string}
        owner: {type: string}
        teams_affected: {type: array, items: {type: string}}
        file_path: {type: string, nullable: true}
        open: {type: boolean}
        has_postmortem: {type: boolean}
    PostmortemActions:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [actions, open_count, overdue_count]
      properties:
        actions: {type: array, items: {$ref: "#/components/schemas/PostmortemAction"}}
        open_count: {type: integer}
        overdue_count: {type: integer}
    PostmortemAction:
      type: object
      required: [title, incident_ref, owner, status, priority, due_date, completed_date, file_path, overdue,
        days_overdue]
      properties:
        title: {type: string}
        incident_ref: {type: string}
        owner: {type: string}
        status: {type: string}
        priority: {type: string}
        due_date: {type: string}
        completed_date: {type: string}
        file_path: {type: string, nullable: true}
        overdue: {type: boolean}
        days_overdue: {type: integer}
    ReviewCycles:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [cycles, active_count, overdue_count, peer_feedback_gap_total]
      properties:
        cycles: {type: array, items: {$ref: "#/components/schemas/ReviewCycle"}}
        active_count: {type: integer}
        overdue_count: {type: integer}
        peer_feedback_gap_total: {type: integer}
    ReviewCycle:
      type: object
      required: [person, cycle, status, self_assessment_due, self_assessment_received, peer_feedback_requested,
        peer_feedback_received, review_due, calibration_date, delivered, file_path, days_until_review_due,
        peer_feedback_gap, overdue]
      properties:
        person: {type: string}
        cycle: {type: string}
        status: {type: string}
        self_assessment_due: {type: string}
        self_assessment_received: {type: boolean}
        peer_feedback_requested: {type: integer}
        peer_feedback_received: {type: integer}
        review_due: {type: string}
        calibration_date: {type: string}
        delivered: {type: boolean}
        file_path: {type: string, nullable: true}
        days_until_review_due: {type: integer, nullable: true}
        peer_feedback_gap: {type: integer}
        overdue: {type: boolean}
    StatusReports:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [reports, latest_date, stale]
      properties:
        reports: {type: array, items: {$ref: "#/components/schemas/StatusReport"}}
        latest_date: {type: string}
        stale: {type: boolean}
    StatusReport:
      type: object
      required: [date, cadence, direction, generated, edited, file_path, days_since, stale]
      properties:
        date: {type: string}
        cadence: {type: string}
        direction: {type: string}
        generated: {type: boolean}
        edited: {type: boolean}
        file_path: {type: string, nullable: true}
        days_since: {type: integer, nullable: true}
        stale: {type: boolean}
    Agent:
      type: object
      required: [name, uses_llm, description, command, module, flags]
      properties:
        name: {type: string}
        uses_llm: {type: boolean}
        description: {type: string}
        command: {type: string}
        module: {type: string}
        flags: {type: array, items: {$ref: "#/components/schemas/AgentFlag"}}
    Nudge:
      type: object
      required: [category, priority_score, priority_label, title, detail, suggested_action, command_hint, source_id]
      properties:
        category: {type: string}
        priority_score: {type: integer}
        priority_label: {type: string, description: "critical, high, medium or low"}
        title: {type: string}
        detail: {type: string}
        suggested_action: {type: string}
        command_hint: {type: string}
        source_id: {type: string}
    NudgeOutcome:
      type: object
      required: [status, source_id, action]
      properties:
        status: {type: string, description: Always ok.}
        source_id: {type: string}
        action: {type: string, description: executed or dismissed}
    AgentFlag:
      type: object
      required: [flag, description, flag_type, default, choices, metavar]
      properties:
        flag: {type: string}
        description: {type: string}
        flag_type: {type: string, description: "bool, value or positional"}
        default: {type: string, nullable: true}
        choices: {type: array, items: {type: string}, nullable: true}
        metavar: {type: string, nullable: true}
    AgentRunRequest:
      type: object
      properties:
        flags: {type: array, items: {type: string}, description: "Each like -f, --flag or --key=value."}
    AgentRun:
      type: object
      required: [running]
      properties:
        running: {type: boolean}
        agent_name: {type: string}
        pid: {type: integer, nullable: true}
        elapsed_s: {type: number, format: double}
    AgentRunCancellation:
      type: object
      required: [status]
      properties:
        status: {type: string, description: cancelled or not_running}
    Profile:
      type: object
      required: [dimensions, missing, total_facts]
      properties:
        dimensions: {type: array, items: {$ref: "#/components/schemas/DimensionSummary"}}
        missing: {type: array, items: {type: string}}
        total_facts: {type: integer}
        version: {type: integer}
        updated_at: {type: string}
    DimensionSummary:
      type: object
      required: [name, fact_count, summary]
      properties:
        name: {type: string}
        fact_count: {type: integer}
        summary: {type: string}
    ProfileDimension:
      type: object
      required: [name, summary, facts]
      properties:
        name: {type: string}
        summary: {type: string}
        facts: {type: array, items: {$ref: "#/components/schemas/Fact"}}
    Fact:
      type: object
      required: [key, value, confidence, source]
      properties:
        key: {type: string}
        value: {type: string}
        confidence: {type: number, format: double}
        source: {type: string}
    FactCorrection:
      type: object
      description: The value delete, in any case, erases the fact.
      required: [dimension, key, value]
      properties:
        dimension: {type: string}
        key: {type: string}
        value: {type: string}
    ProfileOutcome:
      type: object
      required: [status, result]
      properties:
        status: {type: string, description: Always ok.}
        result: {type: string, description: "What happened, in prose. The status is ok even if nothing changed."}
    ScoutDecisions:
      type: object
      required: [decisions]
      properties:
        decisions: {type: array, items: {$ref: "#/components/schemas/ScoutDecision"}}
    ScoutDecision:
      type: object
      required: [component, decision, timestamp, notes]
      properties:
        component: {type: string}
        decision: {type: string}
        timestamp: {type: string}
        notes: {type: string}
    ScoutDecisionRequest:
      type: object
      required: [decision]
      properties:
        decision: {type: string, description: "adopted, deferred or dismissed"}
        notes: {type: string, default: ""}
    Mode: {type: string, enum: [research, rnd]}
    WorkingMode:
      type: object
      required: [mode, switched_at]
      properties:
        mode: {$ref: "#/components/schemas/Mode"}
        switched_at: {type: string, nullable: true}
    WorkingModeRequest:
      type: object
      required: [mode]
      properties:
        mode: {$ref: "#/components/schemas/Mode"}
    Problem:
      type: object
      required: [detail]
      properties:
        detail: {type: string}
    ValidationProblem:
      type: object
      required: [detail]
      properties:
        detail: {type: array, items: {$ref: "#/components/schemas/Violation"}}
    Violation:
      type: object
      required: [type, loc, msg]
      properties:
        type: {type: string}
        loc: {type: array, items: {}, description: Names and indexes.}
        msg: {type: string}
        input: {description: The value that was sent.}
        ctx: {type: object, additionalProperties: true}
    Refusal:
      oneOf: [{$ref: "#/components/schemas/Problem"}, {$ref: "#/components/schemas/ValidationProblem"}]
