TOOLS   := $(CURDIR)/.tools
# Point these at programs of your own to skip installing them.
E2E_BIN ?= $(TOOLS)/e2e/bin
LINTER  ?= $(TOOLS)/lint/bin/golangci-lint
FUZZTIME ?= 10m
TAGS    := e2e,soak
export E2E_BIN

.PHONY: help demo test lint vet e2e install-test bench fuzz mutants soak dist

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: ## Run the released IAM Role manager with the gate off and on.
	@cd examples && go run ./demo

test: ## Test both modules with the race detector.
	go test -race ./...
	cd examples && go test -race ./...

lint: $(LINTER) ## Lint both modules, tests included.
	$(LINTER) run --build-tags $(TAGS) ./...
	cd examples && $(LINTER) run --build-tags $(TAGS) ./...

vet: ## Vet both modules.
	go vet ./...
	cd examples && go vet -tags $(TAGS) ./...

e2e: $(E2E_BIN)/kube-apiserver ## Run controllers against kube-apiserver, etcd and moto.
	cd examples && go test -tags e2e -count 1 -parallel 4 -timeout 45m -v ./e2e

install-test: ## Install the last commit from a git URL and from a module archive, and use it.
	scripts/install-test.sh

bench: ## Measure the figures of docs/performance.md.
	cd examples && go test -run '^$$' -bench 'Sync|Idle|RuleFile|Scale' -cpu 1 -benchtime 101x -timeout 30m ./bench
	cd examples && go test -run '^$$' -bench Commands -benchtime 5x ./bench

fuzz: ## Fuzz the rule parser, documents and the rule file, each for FUZZTIME.
	go test -run '^$$' -fuzz FuzzRules -fuzztime $(FUZZTIME) ./pkg/ignore
	go test -run '^$$' -fuzz FuzzDocument -fuzztime $(FUZZTIME) ./pkg/ignore
	go test -run '^$$' -fuzz FuzzRuleFile -fuzztime $(FUZZTIME) ./internal/rulefile

mutants: ## Break the merge on purpose, and see the property tests fail.
	scripts/mutants.sh

soak: $(E2E_BIN)/kube-apiserver ## Run 200 roles through outside writes, errors and kills.
	cd examples && go test -tags soak -race -count 1 -timeout 20m -v ./soak

dist: ## Build the last commit into dist/: the command for each platform, and a module archive.
	scripts/dist.sh

$(TOOLS)/e2e/bin/kube-apiserver:
	scripts/conda-install.sh $(TOOLS)/e2e kubernetes-server=1.34 etcd moto=5.1.22 flask flask-cors

$(TOOLS)/lint/bin/golangci-lint:
	scripts/conda-install.sh $(TOOLS)/lint golangci-lint=2.12
