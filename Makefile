TOOLS   := $(CURDIR)/.tools
# Point these at programs of your own to skip installing them.
E2E_BIN ?= $(TOOLS)/e2e/bin
CHARTS_BIN ?= $(TOOLS)/charts/bin
LINTER  ?= $(TOOLS)/lint/bin/golangci-lint
FUZZTIME ?= 10m
# By default each new input is minimised for up to a minute, in which nothing else is tried.
FUZZFLAGS = -fuzztime $(FUZZTIME) -fuzzminimizetime 1s
TAGS    := e2e,soak
MODULES := . examples test
export E2E_BIN CHARTS_BIN
# A shared cache replays findings from other checkouts, and misses their nolint comments once those are gone.
export GOLANGCI_LINT_CACHE := $(TOOLS)/lint-cache

in-each-module = for module in $(MODULES); do (cd $$module && $(1)) || exit; done

.PHONY: help demo test lint vet e2e install-test bench bench-fleet fuzz mutants soak dist

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: ## Run released IAM and ELBv2 managers without rules and with them.
	@cd test/demo && go test

test: ## Test every module with the race detector.
	$(call in-each-module,go test -race -timeout 30m ./...)

lint: $(LINTER) ## Lint every module, tests included.
	$(call in-each-module,$(LINTER) run --build-tags $(TAGS) ./...)

vet: ## Vet every module.
	$(call in-each-module,go vet -tags $(TAGS) ./...)

e2e: $(E2E_BIN)/kube-apiserver $(CHARTS_BIN)/helm ## Run controllers against kube-apiserver, etcd and moto.
	cd test && go test -tags e2e -count 1 -parallel 4 -timeout 45m -v ./e2e

install-test: ## Install the last commit from a git URL and from a module archive, and use it.
	scripts/install-test.sh

bench: ## Measure the figures of docs/measurements.md.
	cd test && go test -run '^$$' -bench 'Sync|Edit|Shared|Filter|Idle|RuleFile|Scale' -cpu 1 -benchtime 41x -timeout 30m ./bench
	cd test && go test -run '^$$' -bench Commands -benchtime 5x ./bench

bench-fleet: $(E2E_BIN)/kube-apiserver ## Measure those that need real processes: AWS calls, writes, memory and the plan.
	cd test && go test -tags e2e -run '^$$' -bench . -benchtime 1x -timeout 60m ./e2e

fuzz: ## Fuzz rules, documents, the rule file, check and both versions of the record, each for FUZZTIME.
	go test -run '^$$' -fuzz FuzzRules $(FUZZFLAGS) ./pkg/ignore
	go test -run '^$$' -fuzz FuzzDocument $(FUZZFLAGS) ./pkg/ignore
	go test -run '^$$' -fuzz FuzzRuleFile $(FUZZFLAGS) ./internal/rulefile
	go test -run '^$$' -fuzz FuzzCheck $(FUZZFLAGS) ./internal/cli
	go test -run '^$$' -fuzz FuzzRecord $(FUZZFLAGS) ./internal/record
	go test -run '^$$' -fuzz FuzzVersion1 $(FUZZFLAGS) ./internal/migrate

mutants: ## Break the merge and the record on purpose, and see the property tests and the model fail.
	scripts/mutants.sh

soak: $(E2E_BIN)/kube-apiserver ## Run roles, security groups and queues through outside writes, errors, lagging reads and kills.
	cd test && go test -tags soak -race -count 1 -timeout 40m -v ./soak

dist: ## Build the last commit into dist/: the command for each platform, and a module archive.
	scripts/dist.sh

$(TOOLS)/e2e/bin/kube-apiserver:
	scripts/conda-install.sh $(TOOLS)/e2e kubernetes-server=1.34 etcd moto=5.1.22 flask flask-cors

$(TOOLS)/charts/bin/helm:
	scripts/conda-install.sh $(TOOLS)/charts kubernetes-helm kustomize

$(TOOLS)/lint/bin/golangci-lint:
	scripts/conda-install.sh $(TOOLS)/lint golangci-lint=2.12
