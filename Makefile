# Outside documents and programs are installed here, never in the repository.
export LOGOS_TEST_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/logos-mcp

LINT_VERSION := v2.15.0
LINT := $(LOGOS_TEST_CACHE)/bin/golangci-lint
EXTERNAL := go test -tags external -count 1 -timeout 60m

.PHONY: all help build test lint generate checkgenerate dist external real clients corpus search-eval conformance bench soak

all: test lint ## Test and lint

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "%-14s %s\n", $$1, $$2}' Makefile

build: ## Write bin/logos-mcp and bin/logos-mcp-gen
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/...

test: ## Run the tests that need Go alone; TESTFLAGS=-race adds the race detector
	go test -count 1 $(TESTFLAGS) ./...

lint: ## Run golangci-lint and go vet
	$(LINT) version --short 2>/dev/null | grep -qx $(LINT_VERSION:v%=%) || \
		GOBIN=$(LOGOS_TEST_CACHE)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	$(LINT) run ./...
	go vet -tags external,real,clients ./...

generate: ## Regenerate gen/, the tool reference and the snapshots from api/
	go generate ./...

checkgenerate: ## Fail if regenerating changes or adds a file
	@before=$$(git status --porcelain; git diff | cksum); $(MAKE) -s generate; \
	test "$$before" = "$$(git status --porcelain; git diff | cksum)" || { git status --short; echo "generated files are stale: run make generate"; exit 1; }

dist: ## Write release archives and their checksums to dist/
	.ci/dist

external: ## Run a quick sample of the tests that need outside documents and programs
	tests/install.sh documents inspector nginx
	$(EXTERNAL) -short ./tests/...

real: ## Do everyday tasks on Gitea and Kubernetes; needs Linux and micromamba
	tests/install.sh gitea kubernetes
	go test -tags real -count 1 -timeout 20m -v $(TESTFLAGS) ./tests/real

clients: ## Check what Claude Code, Codex and Gemini CLI show a model; needs Linux and Node.js
	tests/install.sh clients
	go test -tags clients -count 1 -timeout 20m -v $(TESTFLAGS) ./tests/clients

corpus: ## Serve and call every real document
	tests/install.sh documents
	$(EXTERNAL) -v ./tests/corpus

search-eval: ## Score and time the search on large real documents
	tests/install.sh documents
	$(EXTERNAL) -v -bench . ./tests/search

conformance: ## Run the official MCP conformance suite
	tests/install.sh conformance
	$(EXTERNAL) -v ./tests/conformance

bench: ## Time the bridge beside its peers and a bare proxy
	tests/install.sh documents peers
	go run ./tests/bench

soak: ## Make 100,000 calls a transport against a faulty API
	go test -count 1 -timeout 60m -v ./tests/soak -calls 100000
