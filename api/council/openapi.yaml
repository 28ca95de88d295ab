openapi: "3.0.3"
info:
  title: Logos council API
  version: "1.0.0"
  description: >-
    The API of hapax-council, a personal operating environment. Unset strings are empty, times are not always RFC 3339,
    and unknown body fields are ignored. Writes do not refresh cached reads. Examples are invented.
servers: [{url: "http://localhost:8051/api"}]
tags:
  - {name: system, description: The machine and its services.}
  - {name: operator, description: The operator's day.}
  - {name: nudges, description: Suggested next actions.}
  - {name: agents, description: Agents and their runs.}
  - {name: scout, description: Technology scans.}
  - {name: profile, description: What is known about the operator.}
  - {name: mode, description: The working mode.}
  - {name: chronicle, description: System events.}
  - {name: query, description: Questions answered by a model.}

paths:
  /health:
    get:
      operationId: getHealth
      tags: [system]
      summary: Get the latest health check
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example:
                overall_status: healthy
                total_checks: 84
                healthy: 84
                degraded: 0
                failed: 0
                duration_ms: 2140
                failed_checks: []
                timestamp: "2026-05-12T14:30:00+00:00"
                source_status: ok
                source_message: ""
                summary: {healthy: 84, degraded: 0, failed: 0, total: 84}
        "500": {$ref: "#/components/responses/Crash"}

  /health/history:
    get:
      operationId: getHealthHistory
      tags: [system]
      summary: List the last 48 health checks
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HealthHistory"}
              example:
                entries:
                  - &check {timestamp: "2026-05-12T02:45:00+00:00", status: healthy, healthy: 84, degraded: 0, failed: 0,
                     duration_ms: 2210, failed_checks: []}
                  - {<<: *check, timestamp: "2026-05-12T03:00:00+00:00", duration_ms: 2037}
                  - {<<: *check, timestamp: "2026-05-12T03:15:00+00:00", duration_ms: 2174}
                  - {<<: *check, timestamp: "2026-05-12T03:30:00+00:00", duration_ms: 1911}
                  - {<<: *check, timestamp: "2026-05-12T03:45:00+00:00", duration_ms: 2048}
                  - {<<: *check, timestamp: "2026-05-12T04:00:00+00:00", duration_ms: 2185}
                  - {<<: *check, timestamp: "2026-05-12T04:15:00+00:00", duration_ms: 1922}
                  - {<<: *check, timestamp: "2026-05-12T04:30:00+00:00", duration_ms: 2059}
                  - {<<: *check, timestamp: "2026-05-12T04:45:00+00:00", duration_ms: 2196}
                  - {<<: *check, timestamp: "2026-05-12T05:00:00+00:00", duration_ms: 1933}
                  - {<<: *check, timestamp: "2026-05-12T05:15:00+00:00", duration_ms: 2070}
                  - {<<: *check, timestamp: "2026-05-12T05:30:00+00:00", duration_ms: 2207}
                  - {<<: *check, timestamp: "2026-05-12T05:45:00+00:00", duration_ms: 1944}
                  - {<<: *check, timestamp: "2026-05-12T06:00:00+00:00", duration_ms: 2081}
                  - {<<: *check, timestamp: "2026-05-12T06:15:00+00:00", duration_ms: 2218}
                  - {<<: *check, timestamp: "2026-05-12T06:30:00+00:00", duration_ms: 1955}
                  - {<<: *check, timestamp: "2026-05-12T06:45:00+00:00", duration_ms: 2092}
                  - {<<: *check, timestamp: "2026-05-12T07:00:00+00:00", duration_ms: 2229}
                  - {<<: *check, timestamp: "2026-05-12T07:15:00+00:00", duration_ms: 1966}
                  - {<<: *check, timestamp: "2026-05-12T07:30:00+00:00", duration_ms: 2103}
                  - {<<: *check, timestamp: "2026-05-12T07:45:00+00:00", duration_ms: 2240}
                  - {<<: *check, timestamp: "2026-05-12T08:00:00+00:00", duration_ms: 1977}
                  - {<<: *check, timestamp: "2026-05-12T08:15:00+00:00", duration_ms: 2114}
                  - {<<: *check, timestamp: "2026-05-12T08:30:00+00:00", duration_ms: 2251}
                  - {<<: *check, timestamp: "2026-05-12T08:45:00+00:00", duration_ms: 1988}
                  - {<<: *check, timestamp: "2026-05-12T09:00:00+00:00", duration_ms: 2125}
                  - {<<: *check, timestamp: "2026-05-12T09:15:00+00:00", duration_ms: 2262}
                  - {<<: *check, timestamp: "2026-05-12T09:30:00+00:00", duration_ms: 1999}
                  - {<<: *check, timestamp: "2026-05-12T09:45:00+00:00", duration_ms: 2136}
                  - {<<: *check, timestamp: "2026-05-12T10:00:00+00:00", duration_ms: 2273}
                  - {<<: *check, timestamp: "2026-05-12T10:15:00+00:00", duration_ms: 2010}
                  - {<<: *check, timestamp: "2026-05-12T10:30:00+00:00", duration_ms: 2147}
                  - {<<: *check, timestamp: "2026-05-12T10:45:00+00:00", duration_ms: 2284}
                  - {<<: *check, timestamp: "2026-05-12T11:00:00+00:00", duration_ms: 2021}
                  - {<<: *check, timestamp: "2026-05-12T11:15:00+00:00", duration_ms: 2158}
                  - {<<: *check, timestamp: "2026-05-12T11:30:00+00:00", duration_ms: 2295}
                  - {<<: *check, timestamp: "2026-05-12T11:45:00+00:00", duration_ms: 2032}
                  - {<<: *check, timestamp: "2026-05-12T12:00:00+00:00", duration_ms: 2169}
                  - {<<: *check, timestamp: "2026-05-12T12:15:00+00:00", duration_ms: 1906}
                  - {<<: *check, timestamp: "2026-05-12T12:30:00+00:00", duration_ms: 2043}
                  - {<<: *check, timestamp: "2026-05-12T12:45:00+00:00", duration_ms: 2180}
                  - {<<: *check, timestamp: "2026-05-12T13:00:00+00:00", duration_ms: 1917}
                  - {<<: *check, timestamp: "2026-05-12T13:15:00+00:00", duration_ms: 2054}
                  - {<<: *check, timestamp: "2026-05-12T13:30:00+00:00", duration_ms: 2191}
                  - {<<: *check, timestamp: "2026-05-12T13:45:00+00:00", duration_ms: 1928}
                  - {<<: *check, timestamp: "2026-05-12T14:00:00+00:00", duration_ms: 2065}
                  - {<<: *check, timestamp: "2026-05-12T14:15:00+00:00", duration_ms: 2202}
                  - {<<: *check, timestamp: "2026-05-12T14:30:00+00:00", duration_ms: 2140}
                uptime_pct: 100
                total_runs: 48
                source_status: ok
                source_message: ""
        "500": {$ref: "#/components/responses/Crash"}

  /gpu:
    get:
      operationId: getGPU
      tags: [system]
      summary: Get GPU memory, temperature and loaded models
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GPU"}
              example: {name: NVIDIA GeForce RTX 3090, total_mb: 24576, used_mb: 9216, free_mb: 15360, usage_pct: 37.5,
                temperature_c: 52, loaded_models: ["qwen3:8b", nomic-embed-text]}
        "500": {$ref: "#/components/responses/Crash"}

  /infrastructure:
    get:
      operationId: getInfrastructure
      tags: [system]
      summary: List containers and timers
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Infrastructure"}
              # The sizes are those of a real host: 13 containers and 151 timers.
              example:
                containers:
                  - &container
                    name: qdrant
                    service: qdrant
                    state: running
                    health: healthy
                    image: "qdrant/qdrant:v1.13.4"
                    ports: ["127.0.0.1:6333"]
                    evidence_host: atlas
                    evidence_machine_id: "5f1c9a7be2d04c38"
                    evidence_class: live
                    observed_at: "2026-05-12T14:30:02+00:00"
                    actual_host_witness:
                      source: docker
                      evidence_host: atlas
                      evidence_machine_id: "5f1c9a7be2d04c38"
                      observed_at: "2026-05-12T14:30:02+00:00"
                      witness_age_s: 3
                      max_witness_age_s: 300
                  - {<<: *container, name: postgres, service: postgres, image: "postgres:16", ports: ["127.0.0.1:5432"],
                     actual_host_witness: null}
                  - {<<: *container, name: redis, service: redis, image: "redis:7", ports: ["127.0.0.1:6379"],
                     actual_host_witness: null}
                  - {<<: *container, name: litellm, service: litellm, image: "ghcr.io/berriai/litellm:main-stable", ports: ["127.0.0.1:4000"],
                     actual_host_witness: null}
                  - {<<: *container, name: langfuse, service: langfuse, image: "langfuse/langfuse:3", ports: ["127.0.0.1:3000"],
                     actual_host_witness: null}
                  - {<<: *container, name: langfuse-worker, service: langfuse-worker, image: "langfuse/langfuse-worker:3", ports: ["127.0.0.1:3030"],
                     actual_host_witness: null}
                  - {<<: *container, name: clickhouse, service: clickhouse, image: "clickhouse/clickhouse-server:24", ports: ["127.0.0.1:8123"],
                     actual_host_witness: null}
                  - {<<: *container, name: minio, service: minio, image: "minio/minio:latest", ports: ["127.0.0.1:9000"],
                     actual_host_witness: null}
                  - {<<: *container, name: prometheus, service: prometheus, image: "prom/prometheus:v3.2.1", ports: ["127.0.0.1:9090"],
                     actual_host_witness: null}
                  - {<<: *container, name: grafana, service: grafana, image: "grafana/grafana:11.6.0", ports: ["127.0.0.1:3001"],
                     actual_host_witness: null}
                  - {<<: *container, name: ntfy, service: ntfy, image: "binwiederhier/ntfy:v2.11.0", ports: ["127.0.0.1:8090"],
                     actual_host_witness: null}
                  - {<<: *container, name: open-webui, service: open-webui, image: "ghcr.io/open-webui/open-webui:main", ports: ["127.0.0.1:8080"],
                     actual_host_witness: null}
                  - {<<: *container, name: n8n, service: n8n, image: "n8nio/n8n:1.88.0", state: exited, health: "", ports: [],
                     actual_host_witness: null}
                timers:
                  - &timer {unit: health-monitor.timer, next_fire: "2026-05-12T14:45:00+00:00",
                     last_fired: "2026-05-12T14:30:00+00:00", activates: health-monitor.service, evidence_host: atlas,
                     evidence_machine_id: "5f1c9a7b", evidence_class: live,
                     observed_at: "2026-05-12T14:30:02+00:00", actual_host_witness: null}
                  - {<<: *timer, unit: audio-archive.timer, activates: audio-archive.service}
                  - {<<: *timer, unit: audio-audit.timer, activates: audio-audit.service}
                  - {<<: *timer, unit: audio-check.timer, activates: audio-check.service}
                  - {<<: *timer, unit: audio-cleanup.timer, activates: audio-cleanup.service}
                  - {<<: *timer, unit: audio-digest.timer, activates: audio-digest.service}
                  - {<<: *timer, unit: audio-export.timer, activates: audio-export.service}
                  - {<<: *timer, unit: audio-index.timer, activates: audio-index.service}
                  - {<<: *timer, unit: audio-refresh.timer, activates: audio-refresh.service}
                  - {<<: *timer, unit: audio-report.timer, activates: audio-report.service}
                  - {<<: *timer, unit: audio-sync.timer, activates: audio-sync.service}
                  - {<<: *timer, unit: backup-archive.timer, activates: backup-archive.service}
                  - {<<: *timer, unit: backup-audit.timer, activates: backup-audit.service}
                  - {<<: *timer, unit: backup-check.timer, activates: backup-check.service}
                  - {<<: *timer, unit: backup-cleanup.timer, activates: backup-cleanup.service}
                  - {<<: *timer, unit: backup-digest.timer, activates: backup-digest.service}
                  - {<<: *timer, unit: backup-export.timer, activates: backup-export.service}
                  - {<<: *timer, unit: backup-index.timer, activates: backup-index.service}
                  - {<<: *timer, unit: backup-refresh.timer, activates: backup-refresh.service}
                  - {<<: *timer, unit: backup-report.timer, activates: backup-report.service}
                  - {<<: *timer, unit: backup-sync.timer, activates: backup-sync.service}
                  - {<<: *timer, unit: briefing-archive.timer, activates: briefing-archive.service}
                  - {<<: *timer, unit: briefing-audit.timer, activates: briefing-audit.service}
                  - {<<: *timer, unit: briefing-check.timer, activates: briefing-check.service}
                  - {<<: *timer, unit: briefing-cleanup.timer, activates: briefing-cleanup.service}
                  - {<<: *timer, unit: briefing-digest.timer, activates: briefing-digest.service}
                  - {<<: *timer, unit: briefing-export.timer, activates: briefing-export.service}
                  - {<<: *timer, unit: briefing-index.timer, activates: briefing-index.service}
                  - {<<: *timer, unit: briefing-refresh.timer, activates: briefing-refresh.service}
                  - {<<: *timer, unit: briefing-report.timer, activates: briefing-report.service}
                  - {<<: *timer, unit: briefing-sync.timer, activates: briefing-sync.service}
                  - {<<: *timer, unit: calendar-archive.timer, activates: calendar-archive.service}
                  - {<<: *timer, unit: calendar-audit.timer, activates: calendar-audit.service}
                  - {<<: *timer, unit: calendar-check.timer, activates: calendar-check.service}
                  - {<<: *timer, unit: calendar-cleanup.timer, activates: calendar-cleanup.service}
                  - {<<: *timer, unit: calendar-digest.timer, activates: calendar-digest.service}
                  - {<<: *timer, unit: calendar-export.timer, activates: calendar-export.service}
                  - {<<: *timer, unit: calendar-index.timer, activates: calendar-index.service}
                  - {<<: *timer, unit: calendar-refresh.timer, activates: calendar-refresh.service}
                  - {<<: *timer, unit: calendar-report.timer, activates: calendar-report.service}
                  - {<<: *timer, unit: calendar-sync.timer, activates: calendar-sync.service}
                  - {<<: *timer, unit: chronicle-archive.timer, activates: chronicle-archive.service}
                  - {<<: *timer, unit: chronicle-audit.timer, activates: chronicle-audit.service}
                  - {<<: *timer, unit: chronicle-check.timer, activates: chronicle-check.service}
                  - {<<: *timer, unit: chronicle-cleanup.timer, activates: chronicle-cleanup.service}
                  - {<<: *timer, unit: chronicle-digest.timer, activates: chronicle-digest.service}
                  - {<<: *timer, unit: chronicle-export.timer, activates: chronicle-export.service}
                  - {<<: *timer, unit: chronicle-index.timer, activates: chronicle-index.service}
                  - {<<: *timer, unit: chronicle-refresh.timer, activates: chronicle-refresh.service}
                  - {<<: *timer, unit: chronicle-report.timer, activates: chronicle-report.service}
                  - {<<: *timer, unit: chronicle-sync.timer, activates: chronicle-sync.service}
                  - {<<: *timer, unit: cost-archive.timer, activates: cost-archive.service}
                  - {<<: *timer, unit: cost-audit.timer, activates: cost-audit.service}
                  - {<<: *timer, unit: cost-check.timer, activates: cost-check.service}
                  - {<<: *timer, unit: cost-cleanup.timer, activates: cost-cleanup.service}
                  - {<<: *timer, unit: cost-digest.timer, activates: cost-digest.service}
                  - {<<: *timer, unit: cost-export.timer, activates: cost-export.service}
                  - {<<: *timer, unit: cost-index.timer, activates: cost-index.service}
                  - {<<: *timer, unit: cost-refresh.timer, activates: cost-refresh.service}
                  - {<<: *timer, unit: cost-report.timer, activates: cost-report.service}
                  - {<<: *timer, unit: cost-sync.timer, activates: cost-sync.service}
                  - {<<: *timer, unit: drift-archive.timer, activates: drift-archive.service}
                  - {<<: *timer, unit: drift-audit.timer, activates: drift-audit.service}
                  - {<<: *timer, unit: drift-check.timer, activates: drift-check.service}
                  - {<<: *timer, unit: drift-cleanup.timer, activates: drift-cleanup.service}
                  - {<<: *timer, unit: drift-digest.timer, activates: drift-digest.service}
                  - {<<: *timer, unit: drift-export.timer, activates: drift-export.service}
                  - {<<: *timer, unit: drift-index.timer, activates: drift-index.service}
                  - {<<: *timer, unit: drift-refresh.timer, activates: drift-refresh.service}
                  - {<<: *timer, unit: drift-report.timer, activates: drift-report.service}
                  - {<<: *timer, unit: drift-sync.timer, activates: drift-sync.service}
                  - {<<: *timer, unit: knowledge-archive.timer, activates: knowledge-archive.service}
                  - {<<: *timer, unit: knowledge-audit.timer, activates: knowledge-audit.service}
                  - {<<: *timer, unit: knowledge-check.timer, activates: knowledge-check.service}
                  - {<<: *timer, unit: knowledge-cleanup.timer, activates: knowledge-cleanup.service}
                  - {<<: *timer, unit: knowledge-digest.timer, activates: knowledge-digest.service}
                  - {<<: *timer, unit: knowledge-export.timer, activates: knowledge-export.service}
                  - {<<: *timer, unit: knowledge-index.timer, activates: knowledge-index.service}
                  - {<<: *timer, unit: knowledge-refresh.timer, activates: knowledge-refresh.service}
                  - {<<: *timer, unit: knowledge-report.timer, activates: knowledge-report.service}
                  - {<<: *timer, unit: knowledge-sync.timer, activates: knowledge-sync.service}
                  - {<<: *timer, unit: mail-archive.timer, activates: mail-archive.service}
                  - {<<: *timer, unit: mail-audit.timer, activates: mail-audit.service}
                  - {<<: *timer, unit: mail-check.timer, activates: mail-check.service}
                  - {<<: *timer, unit: mail-cleanup.timer, activates: mail-cleanup.service}
                  - {<<: *timer, unit: mail-digest.timer, activates: mail-digest.service}
                  - {<<: *timer, unit: mail-export.timer, activates: mail-export.service}
                  - {<<: *timer, unit: mail-index.timer, activates: mail-index.service}
                  - {<<: *timer, unit: mail-refresh.timer, activates: mail-refresh.service}
                  - {<<: *timer, unit: mail-report.timer, activates: mail-report.service}
                  - {<<: *timer, unit: mail-sync.timer, activates: mail-sync.service}
                  - {<<: *timer, unit: manifest-archive.timer, activates: manifest-archive.service}
                  - {<<: *timer, unit: manifest-audit.timer, activates: manifest-audit.service}
                  - {<<: *timer, unit: manifest-check.timer, activates: manifest-check.service}
                  - {<<: *timer, unit: manifest-cleanup.timer, activates: manifest-cleanup.service}
                  - {<<: *timer, unit: manifest-digest.timer, activates: manifest-digest.service}
                  - {<<: *timer, unit: manifest-export.timer, activates: manifest-export.service}
                  - {<<: *timer, unit: manifest-index.timer, activates: manifest-index.service}
                  - {<<: *timer, unit: manifest-refresh.timer, activates: manifest-refresh.service}
                  - {<<: *timer, unit: manifest-report.timer, activates: manifest-report.service}
                  - {<<: *timer, unit: manifest-sync.timer, activates: manifest-sync.service}
                  - {<<: *timer, unit: notes-archive.timer, activates: notes-archive.service}
                  - {<<: *timer, unit: notes-audit.timer, activates: notes-audit.service}
                  - {<<: *timer, unit: notes-check.timer, activates: notes-check.service}
                  - {<<: *timer, unit: notes-cleanup.timer, activates: notes-cleanup.service}
                  - {<<: *timer, unit: notes-digest.timer, activates: notes-digest.service}
                  - {<<: *timer, unit: notes-export.timer, activates: notes-export.service}
                  - {<<: *timer, unit: notes-index.timer, activates: notes-index.service}
                  - {<<: *timer, unit: notes-refresh.timer, activates: notes-refresh.service}
                  - {<<: *timer, unit: notes-report.timer, activates: notes-report.service}
                  - {<<: *timer, unit: notes-sync.timer, activates: notes-sync.service}
                  - {<<: *timer, unit: profile-archive.timer, activates: profile-archive.service}
                  - {<<: *timer, unit: profile-audit.timer, activates: profile-audit.service}
                  - {<<: *timer, unit: profile-check.timer, activates: profile-check.service}
                  - {<<: *timer, unit: profile-cleanup.timer, activates: profile-cleanup.service}
                  - {<<: *timer, unit: profile-digest.timer, activates: profile-digest.service}
                  - {<<: *timer, unit: profile-export.timer, activates: profile-export.service}
                  - {<<: *timer, unit: profile-index.timer, activates: profile-index.service}
                  - {<<: *timer, unit: profile-refresh.timer, activates: profile-refresh.service}
                  - {<<: *timer, unit: profile-report.timer, activates: profile-report.service}
                  - {<<: *timer, unit: profile-sync.timer, activates: profile-sync.service}
                  - {<<: *timer, unit: scout-archive.timer, activates: scout-archive.service}
                  - {<<: *timer, unit: scout-audit.timer, activates: scout-audit.service}
                  - {<<: *timer, unit: scout-check.timer, activates: scout-check.service}
                  - {<<: *timer, unit: scout-cleanup.timer, activates: scout-cleanup.service}
                  - {<<: *timer, unit: scout-digest.timer, activates: scout-digest.service}
                  - {<<: *timer, unit: scout-export.timer, activates: scout-export.service}
                  - {<<: *timer, unit: scout-index.timer, activates: scout-index.service}
                  - {<<: *timer, unit: scout-refresh.timer, activates: scout-refresh.service}
                  - {<<: *timer, unit: scout-report.timer, activates: scout-report.service}
                  - {<<: *timer, unit: scout-sync.timer, activates: scout-sync.service}
                  - {<<: *timer, unit: storage-archive.timer, activates: storage-archive.service}
                  - {<<: *timer, unit: storage-audit.timer, activates: storage-audit.service}
                  - {<<: *timer, unit: storage-check.timer, activates: storage-check.service}
                  - {<<: *timer, unit: storage-cleanup.timer, activates: storage-cleanup.service}
                  - {<<: *timer, unit: storage-digest.timer, activates: storage-digest.service}
                  - {<<: *timer, unit: storage-export.timer, activates: storage-export.service}
                  - {<<: *timer, unit: storage-index.timer, activates: storage-index.service}
                  - {<<: *timer, unit: storage-refresh.timer, activates: storage-refresh.service}
                  - {<<: *timer, unit: storage-report.timer, activates: storage-report.service}
                  - {<<: *timer, unit: storage-sync.timer, activates: storage-sync.service}
                  - {<<: *timer, unit: video-archive.timer, activates: video-archive.service}
                  - {<<: *timer, unit: video-audit.timer, activates: video-audit.service}
                  - {<<: *timer, unit: video-check.timer, activates: video-check.service}
                  - {<<: *timer, unit: video-cleanup.timer, activates: video-cleanup.service}
                  - {<<: *timer, unit: video-digest.timer, activates: video-digest.service}
                  - {<<: *timer, unit: video-export.timer, activates: video-export.service}
                  - {<<: *timer, unit: video-index.timer, activates: video-index.service}
                  - {<<: *timer, unit: video-refresh.timer, activates: video-refresh.service}
                  - {<<: *timer, unit: video-report.timer, activates: video-report.service}
                  - {<<: *timer, unit: video-sync.timer, activates: video-sync.service}
        "500": {$ref: "#/components/responses/Crash"}

  /cost:
    get:
      operationId: getCost
      tags: [system]
      summary: Get spending on models
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Cost"}
              example:
                today_cost: 1.84
                period_cost: 16.45
                daily_average: 2.35
                top_models: [{model: claude-sonnet, cost: 12.9}, {model: gemini-flash, cost: 3.55}]
                available: true
                trend: null
                local_capacity:
                  pressure: 0.25
                  inflight: 1
                  ceiling: 4
                  ttft_ratio: 1.05
                  age_s: 6.2
                  alert_active: false
                  available: true
        "500": {$ref: "#/components/responses/Crash"}

  /drift:
    get:
      operationId: getDrift
      tags: [system]
      summary: Get the documentation drift report
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Drift"}
              example:
                drift_count: 1
                hygiene_count: 0
                docs_analyzed: 23
                summary: One document is behind the running system.
                latest_timestamp: "2026-05-12T08:30:00+00:00"
                items:
                  - {severity: low, category: stale-reference, doc_file: docs/backups.md,
                     description: Says that backups run weekly; the timer fires nightly.,
                     suggestion: Change the schedule to nightly.}
                report_age_h: 6
        "500": {$ref: "#/components/responses/Crash"}

  /manual:
    get:
      operationId: getManual
      tags: [system]
      summary: Get the operations manual
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Manual"}
              example:
                content: "# Operations manual\n\n## Each morning\n\nRead the briefing, then clear the nudges.\n"
                updated_at: "2026-05-10T07:00:00+00:00"
        "500": {$ref: "#/components/responses/Crash"}

  /briefing:
    get:
      operationId: getBriefing
      tags: [operator]
      summary: Get the daily briefing
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Briefing"}
              example:
                headline: All systems healthy; release v1.2 is nearly ready
                generated_at: "2026-05-12T07:00:00+00:00"
                body: "Every check passed overnight and the backup finished at 03:10. One document has drifted."
                action_items:
                  - {priority: medium, action: Write the v1.2 release notes,
                     reason: They are the last open task of the release., command: ""}
                  - {priority: low, action: Correct the backup schedule in the docs, reason: The drift report flags it.,
                     command: uv run python -m agents.drift_detector --fix}
        "500": {$ref: "#/components/responses/Crash"}

  /goals:
    get:
      operationId: getGoals
      tags: [operator]
      summary: List goals
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Goals"}
              example:
                goals:
                  - {id: ship-v1-2, name: Ship v1.2, status: active, category: primary, last_activity_h: 18.5,
                     stale: false, progress_summary: "4 of 5 tasks done", description: Release the new search index.,
                     domain: research, priority: P1, progress: 0.8, last_modified_at: "2026-05-11T20:00:00+00:00",
                     started_at: "2026-04-20", target_date: "2026-05-15", source_path: goals/Ship v1.2.md,
                     obsidian_uri: "obsidian://open?vault=Notes&file=goals%2FShip%20v1.2", source: vault}
                active_count: 1
                stale_count: 0
                primary_stale: []
                total_count: 1
                source: vault
                source_model: goal-notes
                source_path: goals
                source_detail: "1 goal note"
        "500": {$ref: "#/components/responses/Crash"}

  /copilot:
    get:
      operationId: getCopilot
      tags: [operator]
      summary: Get a one-line observation
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Copilot"}
              example: {message: All is quiet. The release notes are the one thing left for v1.2.}
        "500": {$ref: "#/components/responses/Crash"}

  /workspace:
    get:
      operationId: getWorkspace
      tags: [operator]
      summary: Get what the operator is doing
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Workspace"}
              example: {app: terminal, context: Editing CHANGELOG.md, summary: Drafting release notes.,
                operator_present: true, operator_activity: typing,
                gear_state: [{device: sampler, powered: false, display_content: ""}], timestamp: 1778596195.4}
        "500": {$ref: "#/components/responses/Crash"}

  /accommodations:
    get:
      operationId: getAccommodations
      tags: [operator]
      summary: List accommodations, active or not
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Accommodations"}
              example:
                accommodations:
                  - {id: time_anchor, pattern_category: time_perception,
                     description: Show the time elapsed in a session., active: true,
                     proposed_at: "2026-04-02T09:00:00+00:00", confirmed_at: "2026-04-02T09:12:30+00:00"}
                  - {id: soft_framing, pattern_category: demand_sensitivity, description: Word nudges as observations.,
                     active: false, proposed_at: "2026-04-02T09:00:00+00:00", confirmed_at: ""}
                time_anchor_enabled: true
                soft_framing: false
                energy_aware: false
                peak_hours: [9, 10, 11]
                low_hours: [14, 15]
        "500": {$ref: "#/components/responses/Crash"}

  /accommodations/{accommodation_id}/confirm:
    post:
      operationId: confirmAccommodation
      tags: [operator]
      summary: Activate an accommodation
      parameters: [{$ref: "#/components/parameters/AccommodationID"}]
      responses:
        "200":
          description: The intended answer. A server fault gives 500 for every known id.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccommodationOutcome"}
              example: {status: ok, id: soft_framing, active: true}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /accommodations/{accommodation_id}/disable:
    post:
      operationId: disableAccommodation
      tags: [operator]
      summary: Deactivate an accommodation
      parameters: [{$ref: "#/components/parameters/AccommodationID"}]
      responses:
        "200":
          description: The intended answer. A server fault gives 500 for every known id.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccommodationOutcome"}
              example: {status: ok, id: time_anchor, active: false}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /nudges:
    get:
      operationId: listNudges
      tags: [nudges]
      summary: List nudges
      responses:
        "200":
          description: Empty while the cache is cold. Public stream mode may withhold items.
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Nudge"}}
              example:
                - {category: goal, priority_score: 55, priority_label: medium, title: Ship v1.2 is due on Friday,
                   detail: One task is left., suggested_action: Write the release notes., command_hint: "",
                   source_id: "goal:Ship v1.2"}
                - {category: drift, priority_score: 30, priority_label: low, title: "1 drift item",
                   detail: docs/backups.md is out of date., suggested_action: Review the drift report.,
                   command_hint: uv run python -m agents.drift_detector --fix, source_id: "drift:items"}
        "500": {$ref: "#/components/responses/Crash"}

  /nudges/{source_id}/act:
    post:
      operationId: actOnNudge
      tags: [nudges]
      summary: Record that a nudge was acted on
      parameters: [{$ref: "#/components/parameters/SourceID"}]
      responses:
        "200":
          description: Nothing is run.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NudgeOutcome"}
              example: {status: ok, source_id: "drift:items", action: executed}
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
          description: Its title is hidden for 48 hours from the next refresh.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NudgeOutcome"}
              example: {status: ok, source_id: "drift:items", action: dismissed}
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
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Agent"}}
              example:
                - name: briefing
                  uses_llm: true
                  description: Writes the daily briefing.
                  command: uv run python -m agents.briefing
                  model_alias: fast
                  module: agents.briefing
                  flags:
                    - {flag: "--hours", description: How far to look back., flag_type: value, default: "24",
                       choices: null, metavar: HOURS}
                  capability:
                    classifications: [llm]
                    route_id: gateway.fast
                    provider: litellm
                    model_alias: fast
                    model_route: gemini-flash
                    spend_authority_required: true
                    public_egress_authority_required: false
                    evidence_only_waiver: null
                    receipt_classes: [spend]
                    supply_leaves:
                      - {capability_id: agent.briefing, route_id: gateway.fast, platform_route_id: api.gateway,
                         provider: litellm, model_alias: fast, model_route: gemini-flash, capacity_pool: api_paid,
                         profile: default, task_class: summary, quality_floor: standard, estimated_cost_usd: "0.02",
                         context_window: "128k", tool_refs: [], authority_surfaces: [provider_spend],
                         resource_pools: [api_budget], quota_source: gateway, cost_source: gateway,
                         spend_authority_required: true, public_egress_authority_required: false}
                    runtime_mutation_flags: []
                    public_egress_flags: []
                    llm_flag_overlays: []
                    llm_flag_overlay_leaves: {}
        "500": {$ref: "#/components/responses/Crash"}

  /agents/{name}/run:
    post:
      operationId: runAgent
      tags: [agents]
      summary: Run an agent
      description: Disconnecting stops the run.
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
                data: {"line": "Collecting the last 24 hours"}

                event: output
                data: {"line": "Briefing saved"}

                event: done
                data: {"exit_code": 0, "duration": 2.4}

        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Busy"}
        "422": {$ref: "#/components/responses/Refused"}
        "500": {$ref: "#/components/responses/Crash"}
        "503": {$ref: "#/components/responses/Unavailable"}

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
              example: {running: true, agent_name: briefing, pid: 48213, elapsed_s: 1.6}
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

  /scout:
    get:
      operationId: getScout
      tags: [scout]
      summary: Get the technology scan
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Scout"}
              example:
                generated_at: "2026-05-06T10:00:00+00:00"
                components_scanned: 2
                recommendations:
                  - {component: vector-database, current: Qdrant 1.13, tier: adopt,
                     summary: The next minor release needs less memory., confidence: high, migration_effort: low}
                  - {component: cloud-llm, current: Claude Sonnet, tier: evaluate,
                     summary: A cheaper model may do for summaries., confidence: medium, migration_effort: low}
                adopt_count: 1
                evaluate_count: 1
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
                dimensions:
                  - {name: work_patterns, fact_count: 2, summary: Works in long morning blocks.}
                  - {name: values, fact_count: 14, summary: Prefers simple and reversible changes.}
                  - {name: identity, fact_count: 6, summary: A researcher who builds their own tools.}
                  - {name: neurocognitive, fact_count: 7, summary: Loses track of time when absorbed.}
                  - {name: communication_style, fact_count: 9, summary: Brief and direct.}
                  - {name: energy_and_attention, fact_count: 5, summary: Dips after lunch.}
                  - {name: information_seeking, fact_count: 8, summary: Reads the source first.}
                  - {name: creative_process, fact_count: 6, summary: Starts from small sketches.}
                  - {name: tool_usage, fact_count: 12, summary: Lives in the terminal.}
                  - {name: communication_patterns, fact_count: 5, summary: Answers mail twice a day.}
                missing: [relationships]
                total_facts: 74
                version: 12
                updated_at: "2026-05-12T06:00:00+00:00"
        "500": {$ref: "#/components/responses/Crash"}

  /profile/{dimension}:
    get:
      operationId: getProfileDimension
      tags: [profile]
      summary: Get one dimension's facts
      description: An empty dimension is 404. In public stream mode, the default, every dimension is 403.
      parameters: [{name: dimension, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProfileDimension"}
              example:
                name: work_patterns
                summary: Works in long morning blocks.
                facts:
                  - {key: focus_hours, value: "09:00 to 12:00", confidence: 0.9, source: interview}
                  - {key: review_day, value: Friday, confidence: 0.7, source: calendar}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /profile/correct:
    post:
      operationId: correctProfileFact
      tags: [profile]
      summary: Set a fact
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
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /profile/delete:
    post:
      operationId: deleteProfileFact
      tags: [profile]
      summary: Erase a fact
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/FactDeletion"}}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProfileOutcome"}
              example: {status: ok, result: Deleted 1 fact.}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

  /profile/facts/pending:
    get:
      operationId: getPendingFacts
      tags: [profile]
      summary: List facts that await a flush
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PendingFacts"}
              example:
                facts:
                  - {dimension: tool_usage, key: editor, value: Neovim, confidence: 0.6,
                     evidence: Open in most sessions this week., source: conversation,
                     timestamp: "2026-05-12T11:42:09+00:00"}
                count: 1
        "500": {$ref: "#/components/responses/Crash"}

  /profile/facts/flush:
    post:
      operationId: flushPendingFacts
      tags: [profile]
      summary: Move pending facts into the profile
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FlushOutcome"}
              example: {status: ok, flushed: 1}
        "500": {$ref: "#/components/responses/Crash"}

  /readiness:
    get:
      operationId: getReadiness
      tags: [profile]
      summary: Get how complete the profile is
      responses:
        "200":
          description: OK
          headers: {X-Cache-Age: {$ref: "#/components/headers/CacheAge"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Readiness"}
              example: {level: operational, interview_conducted: true, interview_fact_count: 9, priorities_known: true,
                neurocognitive_mapped: true, profile_coverage_pct: 90.9, total_facts: 74, populated_dimensions: 10,
                total_dimensions: 11, missing_dimensions: [relationships], sparse_dimensions: [work_patterns],
                top_gap: No facts on relationships, gaps: [No facts on relationships]}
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
      description: The schema lists fortress, but the server refuses to switch to it with 422.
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

  /chronicle:
    get:
      operationId: listChronicleEvents
      tags: [chronicle]
      summary: List recorded events, newest first
      parameters:
        - {$ref: "#/components/parameters/Since"}
        - {$ref: "#/components/parameters/Until"}
        - {$ref: "#/components/parameters/Source"}
        - {$ref: "#/components/parameters/EventType"}
        - {$ref: "#/components/parameters/TraceID"}
        - {$ref: "#/components/parameters/Limit"}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/ChronicleEvent"}}
              example:
                - ts: 1778596142.81
                  trace_id: b7f3c1d29a6e4f08a51c7d3e9b20f6a4
                  span_id: c41d7a90f2b3e856
                  parent_span_id: a93f0b6c5d12e7f4
                  source: engine
                  event_type: action.completed
                  payload: {action: reindex, duration_ms: 412}
                - ts: 1778596142.37
                  trace_id: b7f3c1d29a6e4f08a51c7d3e9b20f6a4
                  span_id: a93f0b6c5d12e7f4
                  parent_span_id: null
                  source: engine
                  event_type: rule.matched
                  payload: {rule: note-changed, path: goals/Ship v1.2.md}
        "422": {$ref: "#/components/responses/BadFilter"}
        "500": {$ref: "#/components/responses/Crash"}

  /chronicle/narrate:
    get:
      operationId: narrateChronicle
      tags: [chronicle]
      summary: Have a model answer a question about recorded events
      parameters:
        - {name: question, in: query, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/Since"}
        - {$ref: "#/components/parameters/Until"}
        - {$ref: "#/components/parameters/Source"}
        - {$ref: "#/components/parameters/EventType"}
        - {$ref: "#/components/parameters/TraceID"}
        - {$ref: "#/components/parameters/Limit"}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Narration"}
              example: {narrative: "A goal note changed, and the engine reindexed it in under half a second.",
                event_count: 2}
        "422": {$ref: "#/components/responses/BadFilter"}
        "500": {$ref: "#/components/responses/Crash"}

  /events/stream:
    get:
      operationId: streamEvents
      tags: [chronicle]
      summary: Follow live events
      responses:
        "200":
          description: >-
            Unnamed events without end or replay. Each has kind, source, target, label and ts, and duration_ms, trace_id
            and span_id, which may be null.
          content:
            text/event-stream:
              schema: {type: string}
              example: |+
                data: {"kind": "llm.call", "source": "briefing", "target": "litellm", "label": "fast", "duration_ms": 812.5, "ts": 1778596201.2, "trace_id": null, "span_id": null}

                data: {"kind": "shm.write", "source": "stimmung", "target": "visual", "label": "state", "duration_ms": null, "ts": 1778596202.9, "trace_id": null, "span_id": null}

        "500": {$ref: "#/components/responses/Crash"}

  /query/run:
    post:
      operationId: runQuery
      tags: [query]
      summary: Ask a question
      description: At most three queries run at once.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/QueryRequest"}}}
      responses:
        "200":
          description: >-
            A job to fetch from /query/{query_id}. Servers from before 2026-03-23 stream the events status, text_delta
            and done instead; on failure an error event with a message ends the stream.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueryStart"}
              example: {id: iq-0a1b2c3d, status: running}
            text/event-stream:
              schema: {type: string}
              example: |+
                event: status
                data: {"phase": "querying", "agent": "system_ops"}

                event: text_delta
                data: {"content": "Nothing failed today. All 84 checks passed on every run."}

                event: done
                data: {"agent_used": "system_ops", "tokens_in": 1840, "tokens_out": 96, "elapsed_ms": 4210}

        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/TooMany"}
        "500": {$ref: "#/components/responses/Crash"}

  /query/refine:
    post:
      operationId: refineQuery
      tags: [query]
      summary: Follow up on an answer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/RefinementRequest"}}}
      responses:
        "200":
          description: A job or a stream, as for /query/run.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueryStart"}
              example: {id: iq-0a1b2c3d, status: running}
            text/event-stream:
              schema: {type: string}
              example: |+
                event: status
                data: {"phase": "querying", "agent": "system_ops"}

                event: text_delta
                data: {"content": "The slowest run took 2.2 seconds."}

                event: done
                data: {"agent_used": "system_ops", "tokens_in": 1840, "tokens_out": 96, "elapsed_ms": 4210}

        "400": {$ref: "#/components/responses/BadRequest"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/TooMany"}
        "500": {$ref: "#/components/responses/Crash"}

  /query/agents:
    get:
      operationId: listQueryAgents
      tags: [query]
      summary: List the agents that answer questions
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/QueryAgent"}}
              example:
                - {agent_type: dev_story, name: Development story, description: Commits and coding sessions.}
                - {agent_type: system_ops, name: System operations, description: "Health, cost and infrastructure."}
                - {agent_type: knowledge, name: Knowledge, description: Documents and notes.}
        "500": {$ref: "#/components/responses/Crash"}

  /query/list:
    get:
      operationId: listQueries
      tags: [query]
      summary: List up to 200 query jobs, newest first
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueryJobs"}
              example:
                queries:
                  - {id: iq-0a1b2c3d, query: "What failed today?", status: done, agent_type: system_ops,
                     markdown: Nothing failed today. All 84 checks passed on every run.,
                     created_at: "2026-05-12T14:30:05+00:00", completed_at: "2026-05-12T14:30:09+00:00",
                     elapsed_ms: 4210, tokens_in: 1840, tokens_out: 96, error: null, parent_id: null}
        "500": {$ref: "#/components/responses/Crash"}

  /query/{query_id}:
    get:
      operationId: getQuery
      tags: [query]
      summary: Get a query job
      parameters: [{$ref: "#/components/parameters/QueryID"}]
      responses:
        "200":
          description: The job, even if it failed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueryJob"}
              example: {id: iq-0a1b2c3d, query: "What failed today?", status: done, agent_type: system_ops,
                markdown: Nothing failed today. All 84 checks passed on every run.,
                created_at: "2026-05-12T14:30:05+00:00", completed_at: "2026-05-12T14:30:09+00:00", elapsed_ms: 4210,
                tokens_in: 1840, tokens_out: 96, error: null, parent_id: null}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}
    delete:
      operationId: deleteQuery
      tags: [query]
      summary: Cancel and remove a query job
      parameters: [{$ref: "#/components/parameters/QueryID"}]
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueryDeletion"}
              example: {deleted: iq-0a1b2c3d}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "500": {$ref: "#/components/responses/Crash"}

components:
  headers:
    CacheAge:
      description: >-
        Seconds since the cache was filled, or -1 while it is cold. Health, GPU and infrastructure refresh every 15 s,
        the rest every 120 s.
      schema: {type: integer}
  parameters:
    SourceID:
      name: source_id
      in: path
      required: true
      schema: {type: string}
      description: As listed by /nudges. One that holds a slash cannot be reached.
    AccommodationID: {name: accommodation_id, in: path, required: true, schema: {type: string}}
    QueryID: {name: query_id, in: path, required: true, schema: {type: string}}
    Since:
      name: since
      in: query
      required: true
      schema: {type: string}
      description: ISO 8601, or a time ago in s, m or h, such as -30m.
      example: "-1h"
    Until: {name: until, in: query, schema: {type: string, nullable: true}, description: Like since.}
    Source:
      name: source
      in: query
      schema: {type: string, nullable: true}
      description: Such as engine, stimmung, visual, perception or voice.
    EventType: {name: event_type, in: query, schema: {type: string, nullable: true}}
    TraceID: {name: trace_id, in: query, schema: {type: string, nullable: true}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 5000, default: 500}}
  responses:
    BadRequest:
      description: A value is not one that the server knows.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Forbidden:
      description: Refused, or withheld in public stream mode.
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
    BadFilter:
      description: A time cannot be read, or the request does not fit its schema.
      content: {application/json: {schema: {$ref: "#/components/schemas/FilterProblem"}}}
    TooMany:
      description: Too many runs; try again later.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Unavailable:
      description: The server runs in a container and cannot start agents.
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
      nullable: true
      description: Null while the cache is cold.
      required: [overall_status, total_checks, healthy, degraded, failed, duration_ms, failed_checks, timestamp,
        source_status, source_message, summary]
      properties:
        overall_status: {type: string, description: "healthy, degraded or failed"}
        total_checks: {type: integer}
        healthy: {type: integer}
        degraded: {type: integer}
        failed: {type: integer}
        duration_ms: {type: integer}
        failed_checks: {type: array, items: {type: string}}
        timestamp: {type: string}
        source_status: {type: string, description: "ok, missing, empty, invalid or unreadable"}
        source_message: {type: string}
        summary: {$ref: "#/components/schemas/HealthSummary"}
    HealthSummary:
      type: object
      required: [healthy, degraded, failed, total]
      properties:
        healthy: {type: integer}
        degraded: {type: integer}
        failed: {type: integer}
        total: {type: integer}
    HealthHistory:
      type: object
      required: [entries, uptime_pct, total_runs, source_status, source_message]
      properties:
        entries: {type: array, items: {$ref: "#/components/schemas/HealthRun"}}
        uptime_pct: {type: number, format: double}
        total_runs: {type: integer}
        source_status: {type: string}
        source_message: {type: string}
    HealthRun:
      type: object
      required: [timestamp, status, healthy, degraded, failed, duration_ms, failed_checks]
      properties:
        timestamp: {type: string}
        status: {type: string}
        healthy: {type: integer}
        degraded: {type: integer}
        failed: {type: integer}
        duration_ms: {type: integer}
        failed_checks: {type: array, items: {type: string}}
    GPU:
      type: object
      nullable: true
      description: Null while the cache is cold or no report exists.
      required: [name, total_mb, used_mb, free_mb, usage_pct, temperature_c, loaded_models]
      properties:
        name: {type: string}
        total_mb: {type: integer}
        used_mb: {type: integer}
        free_mb: {type: integer}
        usage_pct: {type: number, format: double, description: Of VRAM.}
        temperature_c: {type: integer}
        loaded_models: {type: array, items: {type: string}}
    Infrastructure:
      type: object
      required: [containers, timers]
      properties:
        containers: {type: array, items: {$ref: "#/components/schemas/Container"}}
        timers: {type: array, items: {$ref: "#/components/schemas/Timer"}}
    Container:
      type: object
      required: [name, service, state, health, image, ports, evidence_host, evidence_machine_id, evidence_class,
        observed_at, actual_host_witness]
      properties:
        name: {type: string}
        service: {type: string}
        state: {type: string}
        health: {type: string}
        image: {type: string}
        ports: {type: array, items: {type: string}}
        evidence_host: {type: string, nullable: true}
        evidence_machine_id: {type: string, nullable: true}
        evidence_class: {type: string}
        observed_at: {type: string, nullable: true}
        actual_host_witness: {$ref: "#/components/schemas/HostWitness"}
    Timer:
      type: object
      required: [unit, next_fire, last_fired, activates, evidence_host, evidence_machine_id, evidence_class,
        observed_at, actual_host_witness]
      properties:
        unit: {type: string}
        next_fire: {type: string}
        last_fired: {type: string}
        activates: {type: string}
        evidence_host: {type: string, nullable: true}
        evidence_machine_id: {type: string, nullable: true}
        evidence_class: {type: string}
        observed_at: {type: string, nullable: true}
        actual_host_witness: {$ref: "#/components/schemas/HostWitness"}
    HostWitness:
      type: object
      nullable: true
      required: [source, evidence_host, evidence_machine_id, observed_at, witness_age_s, max_witness_age_s]
      properties:
        source: {type: string}
        evidence_host: {type: string, nullable: true}
        evidence_machine_id: {type: string, nullable: true}
        observed_at: {type: string, nullable: true}
        witness_age_s: {type: integer, nullable: true}
        max_witness_age_s: {type: integer}
    Cost:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [today_cost, period_cost, daily_average, top_models, available, trend, local_capacity]
      properties:
        today_cost: {type: number, format: double}
        period_cost: {type: number, format: double}
        daily_average: {type: number, format: double}
        top_models: {type: array, items: {$ref: "#/components/schemas/ModelCost"}}
        available: {type: boolean}
        trend: {$ref: "#/components/schemas/CostTrend"}
        local_capacity: {$ref: "#/components/schemas/LocalCapacity"}
    ModelCost:
      type: object
      required: [model, cost]
      properties:
        model: {type: string}
        cost: {type: number, format: double}
    CostTrend:
      type: object
      nullable: true
      description: Declared by the server, but always null.
      required: [this_week, last_week, wow_change_pct, top_agents, available]
      properties:
        this_week: {type: number, format: double}
        last_week: {type: number, format: double}
        wow_change_pct: {type: number, format: double}
        top_agents: {type: array, items: {$ref: "#/components/schemas/AgentCost"}}
        available: {type: boolean}
    AgentCost:
      type: object
      required: [agent, cost, call_count]
      properties:
        agent: {type: string}
        cost: {type: number, format: double}
        call_count: {type: integer}
    LocalCapacity:
      type: object
      nullable: true
      required: [pressure, inflight, ceiling, ttft_ratio, age_s, alert_active, available]
      properties:
        pressure: {type: number, format: double}
        inflight: {type: number, format: double}
        ceiling: {type: number, format: double}
        ttft_ratio: {type: number, format: double}
        age_s: {type: number, format: double}
        alert_active: {type: boolean}
        available: {type: boolean}
    Drift:
      type: object
      nullable: true
      description: Null while the cache is cold or no report exists.
      required: [drift_count, hygiene_count, docs_analyzed, summary, latest_timestamp, items, report_age_h]
      properties:
        drift_count: {type: integer}
        hygiene_count: {type: integer}
        docs_analyzed: {type: integer}
        summary: {type: string}
        latest_timestamp: {type: string}
        items: {type: array, items: {$ref: "#/components/schemas/DriftItem"}}
        report_age_h: {type: number, format: double}
    DriftItem:
      type: object
      required: [severity, category, doc_file, description, suggestion]
      properties:
        severity: {type: string}
        category: {type: string}
        doc_file: {type: string}
        description: {type: string}
        suggestion: {type: string}
    Manual:
      type: object
      required: [content]
      properties:
        content: {type: string, description: Markdown.}
        updated_at: {type: string}
    Briefing:
      type: object
      nullable: true
      description: Null while the cache is cold or no report exists.
      required: [headline, generated_at, body, action_items]
      properties:
        headline: {type: string}
        generated_at: {type: string}
        body: {type: string}
        action_items: {type: array, items: {$ref: "#/components/schemas/ActionItem"}}
    ActionItem:
      type: object
      required: [priority, action, reason, command]
      properties:
        priority: {type: string, description: "high, medium or low"}
        action: {type: string}
        reason: {type: string}
        command: {type: string}
    Goals:
      type: object
      required: [goals, active_count, stale_count, primary_stale, total_count, source, source_model, source_path,
        source_detail]
      properties:
        goals: {type: array, items: {$ref: "#/components/schemas/Goal"}}
        active_count: {type: integer}
        stale_count: {type: integer}
        primary_stale: {type: array, items: {type: string}}
        total_count: {type: integer}
        source: {type: string}
        source_model: {type: string}
        source_path: {type: string}
        source_detail: {type: string}
    Goal:
      type: object
      required: [id, name, status, category, last_activity_h, stale, progress_summary, description, domain, priority,
        progress, last_modified_at, started_at, target_date, source_path, obsidian_uri, source]
      properties:
        id: {type: string}
        name: {type: string}
        status: {type: string}
        category: {type: string, description: primary or secondary}
        last_activity_h: {type: number, format: double, nullable: true}
        stale: {type: boolean}
        progress_summary: {type: string}
        description: {type: string}
        domain: {type: string}
        priority: {type: string}
        progress: {type: number, format: double, nullable: true}
        last_modified_at: {type: string, nullable: true}
        started_at: {type: string, nullable: true}
        target_date: {type: string, nullable: true}
        source_path: {type: string}
        obsidian_uri: {type: string}
        source: {type: string}
    Copilot:
      type: object
      required: [message]
      properties:
        message: {type: string}
    Workspace:
      type: object
      description: Empty when nothing has been observed.
      properties:
        app: {type: string}
        context: {type: string}
        summary: {type: string}
        operator_present: {type: boolean, nullable: true}
        operator_activity: {type: string}
        gear_state: {type: array, items: {$ref: "#/components/schemas/Gear"}}
        timestamp: {type: number, format: double}
    Gear:
      type: object
      required: [device, powered, display_content]
      properties:
        device: {type: string}
        powered: {type: boolean, nullable: true}
        display_content: {type: string}
    Accommodations:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [accommodations, time_anchor_enabled, soft_framing, energy_aware, peak_hours, low_hours]
      properties:
        accommodations: {type: array, items: {$ref: "#/components/schemas/Accommodation"}}
        time_anchor_enabled: {type: boolean}
        soft_framing: {type: boolean}
        energy_aware: {type: boolean}
        peak_hours: {type: array, items: {type: integer}}
        low_hours: {type: array, items: {type: integer}}
    Accommodation:
      type: object
      required: [id, pattern_category, description, active, proposed_at, confirmed_at]
      properties:
        id: {type: string}
        pattern_category: {type: string}
        description: {type: string}
        active: {type: boolean}
        proposed_at: {type: string}
        confirmed_at: {type: string}
    AccommodationOutcome:
      type: object
      required: [status, id, active]
      properties:
        status: {type: string, description: Always ok.}
        id: {type: string}
        active: {type: boolean}
    Agent:
      type: object
      required: [name, uses_llm, description, command, model_alias, module, flags, capability]
      properties:
        name: {type: string}
        uses_llm: {type: boolean}
        description: {type: string}
        command: {type: string}
        model_alias: {type: string, nullable: true}
        module: {type: string}
        flags: {type: array, items: {$ref: "#/components/schemas/AgentFlag"}}
        capability: {$ref: "#/components/schemas/Capability"}
    Capability:
      type: object
      required: [classifications, route_id, provider, model_alias, model_route, spend_authority_required,
        public_egress_authority_required, evidence_only_waiver, receipt_classes, supply_leaves, runtime_mutation_flags,
        public_egress_flags, llm_flag_overlays, llm_flag_overlay_leaves]
      properties:
        classifications: {type: array, items: {type: string}}
        route_id: {type: string, nullable: true}
        provider: {type: string, nullable: true}
        model_alias: {type: string, nullable: true}
        model_route: {type: string, nullable: true}
        spend_authority_required: {type: boolean}
        public_egress_authority_required: {type: boolean}
        evidence_only_waiver: {type: string, nullable: true}
        receipt_classes: {type: array, items: {type: string}}
        supply_leaves: {type: array, items: {$ref: "#/components/schemas/SupplyLeaf"}}
        runtime_mutation_flags: {type: array, items: {type: string}}
        public_egress_flags: {type: array, items: {type: string}}
        llm_flag_overlays: {type: array, items: {type: string}}
        llm_flag_overlay_leaves:
          type: object
          additionalProperties: {type: array, items: {$ref: "#/components/schemas/SupplyLeaf"}}
          description: By flag.
    SupplyLeaf:
      type: object
      required: [capability_id, route_id, platform_route_id, provider, model_alias, model_route, capacity_pool, profile,
        task_class, quality_floor, estimated_cost_usd, context_window, tool_refs, authority_surfaces, resource_pools,
        quota_source, cost_source, spend_authority_required, public_egress_authority_required]
      properties:
        capability_id: {type: string}
        route_id: {type: string}
        platform_route_id: {type: string}
        provider: {type: string}
        model_alias: {type: string, nullable: true}
        model_route: {type: string, nullable: true}
        capacity_pool: {type: string}
        profile: {type: string}
        task_class: {type: string}
        quality_floor: {type: string}
        estimated_cost_usd: {type: string}
        context_window: {type: string}
        tool_refs: {type: array, items: {type: string}}
        authority_surfaces: {type: array, items: {type: string}}
        resource_pools: {type: array, items: {type: string}}
        quota_source: {type: string}
        cost_source: {type: string}
        spend_authority_required: {type: boolean}
        public_egress_authority_required: {type: boolean}
    Scout:
      type: object
      nullable: true
      description: Null while the cache is cold or no report exists.
      required: [generated_at, components_scanned, recommendations, adopt_count, evaluate_count]
      properties:
        generated_at: {type: string}
        components_scanned: {type: integer}
        recommendations: {type: array, items: {$ref: "#/components/schemas/Recommendation"}}
        adopt_count: {type: integer}
        evaluate_count: {type: integer}
    Recommendation:
      type: object
      required: [component, current, tier, summary, confidence, migration_effort]
      properties:
        component: {type: string}
        current: {type: string}
        tier: {type: string, description: "adopt, evaluate, monitor or current-best"}
        summary: {type: string}
        confidence: {type: string}
        migration_effort: {type: string}
    FactDeletion:
      type: object
      required: [dimension, key]
      properties:
        dimension: {type: string}
        key: {type: string}
    PendingFacts:
      type: object
      required: [facts, count]
      properties:
        facts: {type: array, items: {$ref: "#/components/schemas/PendingFact"}}
        count: {type: integer}
    PendingFact:
      type: object
      description: The usual fields; the server guarantees none.
      properties:
        dimension: {type: string}
        key: {type: string}
        value: {type: string}
        confidence: {type: number, format: double}
        evidence: {type: string}
        source: {type: string}
        timestamp: {type: string}
    FlushOutcome:
      type: object
      required: [status, flushed]
      properties:
        status: {type: string, description: Always ok.}
        flushed: {type: integer}
    Readiness:
      type: object
      nullable: true
      description: Null while the cache is cold.
      required: [level, interview_conducted, interview_fact_count, priorities_known, neurocognitive_mapped,
        profile_coverage_pct, total_facts, populated_dimensions, total_dimensions, missing_dimensions,
        sparse_dimensions, top_gap, gaps]
      properties:
        level: {type: string, description: "bootstrapping, developing or operational"}
        interview_conducted: {type: boolean}
        interview_fact_count: {type: integer}
        priorities_known: {type: boolean}
        neurocognitive_mapped: {type: boolean}
        profile_coverage_pct: {type: number, format: double}
        total_facts: {type: integer}
        populated_dimensions: {type: integer}
        total_dimensions: {type: integer}
        missing_dimensions: {type: array, items: {type: string}}
        sparse_dimensions: {type: array, items: {type: string}}
        top_gap: {type: string}
        gaps: {type: array, items: {type: string}}
    ChronicleEvent:
      type: object
      required: [ts, trace_id, span_id, parent_span_id, source, event_type, payload]
      properties:
        ts: {type: number, format: double, description: Unix time.}
        trace_id: {type: string}
        span_id: {type: string}
        parent_span_id: {type: string, nullable: true}
        source: {type: string}
        event_type: {type: string}
        payload: {type: object, additionalProperties: true}
    Narration:
      type: object
      required: [narrative, event_count]
      properties:
        narrative: {type: string}
        event_count: {type: integer}
    QueryRequest:
      type: object
      required: [query]
      properties:
        query: {type: string}
    RefinementRequest:
      type: object
      required: [query, prior_result, agent_type, parent_id]
      properties:
        query: {type: string}
        prior_result: {type: string, description: "The first 4,000 characters are used."}
        agent_type: {type: string, description: "dev_story, system_ops or knowledge"}
        parent_id: {type: string, description: "The earlier job's id. Not checked, and may be empty."}
    QueryStart:
      type: object
      required: [id, status]
      properties:
        id: {type: string, description: iq- and eight hex digits.}
        status: {type: string, description: Always running.}
    QueryJob:
      type: object
      required: [id, query, status, agent_type, markdown, created_at, completed_at, elapsed_ms, tokens_in, tokens_out,
        error, parent_id]
      properties:
        id: {type: string}
        query: {type: string}
        status: {type: string, description: "running, done or error"}
        agent_type: {type: string}
        markdown: {type: string}
        created_at: {type: string}
        completed_at: {type: string, nullable: true}
        elapsed_ms: {type: integer, nullable: true}
        tokens_in: {type: integer, nullable: true}
        tokens_out: {type: integer, nullable: true}
        error: {type: string, nullable: true}
        parent_id: {type: string, nullable: true}
    QueryJobs:
      type: object
      required: [queries]
      properties:
        queries: {type: array, items: {$ref: "#/components/schemas/QueryJob"}}
    QueryDeletion:
      type: object
      required: [deleted]
      properties:
        deleted: {type: string}
    QueryAgent:
      type: object
      required: [agent_type, name, description]
      properties:
        agent_type: {type: string}
        name: {type: string}
        description: {type: string}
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
    Mode: {type: string, enum: [research, rnd, fortress]}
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
    TimeProblem:
      type: object
      required: [error]
      properties:
        error: {type: string}
    FilterProblem:
      oneOf: [{$ref: "#/components/schemas/TimeProblem"}, {$ref: "#/components/schemas/ValidationProblem"}]
