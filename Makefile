GOLANGCI_LINT ?= golangci-lint
FUZZTIME ?= 1m
AUDIT_TOOLS ?= .cache/audit
AUDIT_SEED ?= 1
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
# Tools with heavy dependencies are modules of their own, which ./... leaves out.
MODULES = . api internal/dev/browser internal/dev/judges

.PHONY: build install test test-browser test-mcp tidy lint race fuzz clean audit audit-full bench bench-limits tokens picture
.PHONY: dist check-install check-tags check-no-cgo check-scanners check-action check-api api-baseline

build:
	go build -ldflags '-X main.release=$(VERSION)' -o bin/siftdiff ./cmd/siftdiff

install:
	go install -ldflags '-X main.release=$(VERSION)' ./cmd/siftdiff

dist:
	scripts/dist.sh dist '$(VERSION)'

check-install:
	scripts/check-install.sh

check-tags:
	go vet -tags siftdiff_only ./...
	go test ./internal/lang/all -run EachLanguage

# Reading a stored diff must need no C compiler.
check-no-cgo:
	CGO_ENABLED=0 go build ./model ./filter ./comment ./render ./prompt

# Needs valgrind.
check-scanners:
	scripts/check-scanners.sh

# Needs actionlint and shellcheck.
check-action:
	scripts/check-action.sh

check-api:
	go test -C api .
	go run -C api . .. baseline.txt

api-baseline:
	go run -C api . -write .. baseline.txt

test:
	go test ./...

# Skips a browser that is not on PATH, unless SIFTDIFF_REQUIRE_BROWSERS is set.
test-browser:
	@for program in chromium firefox geckodriver; do \
		command -v $$program >/dev/null || echo "$$program is not on PATH: its tests cannot run" >&2; \
	done
	go test -C internal/dev/browser -timeout 40m ./...

# Needs Node.js.
test-mcp: build
	npm ci --prefix internal/dev/mcpclient --ignore-scripts --silent
	SIFTDIFF=$(CURDIR)/bin/siftdiff node --test internal/dev/mcpclient/client.test.js

lint:
	set -e; for module in $(MODULES); do (cd $$module && go vet ./... && $(GOLANGCI_LINT) run ./...); done

# The browser's module lists the library's dependencies too, so run this after changing them.
tidy:
	set -e; for module in $(MODULES); do go mod tidy -C $$module; done

# A seeded sample. AUDIT_FLAGS selects languages and counts; see docs/audit.md.
audit:
	internal/dev/audit/install.sh $(AUDIT_TOOLS)
	go run ./internal/dev/cmd/audit -tools $(AUDIT_TOOLS) -seed $(AUDIT_SEED) $(AUDIT_FLAGS)
	internal/dev/refaudit/install.sh $(AUDIT_TOOLS) && go run ./internal/dev/cmd/refaudit -tools $(AUDIT_TOOLS) -seed $(AUDIT_SEED)

# Over 500,000 mutants.
audit-full:
	$(MAKE) audit AUDIT_FLAGS='-mutants 21500 -reformats 50 -commits 300 $(AUDIT_FLAGS)'

race:
	go test -race ./...

# Measures on the clones in SIFTDIFF_REPOS, or on one that it makes; see docs/performance.md.
bench:
	go build -o bin/ ./cmd/siftdiff ./internal/dev/cmd/bench
	bin/bench -binary bin/siftdiff $(BENCH_FLAGS) $(subst :, ,$(SIFTDIFF_REPOS))

# Without the tunable, glibc counts each thread's cache of freed blocks as in use.
bench-limits:
	go build -o bin/ ./cmd/siftdiff ./internal/dev/cmd/bench
	bin/bench -binary bin/siftdiff -extremes
	GLIBC_TUNABLES=glibc.malloc.tcache_count=0 go test . -run '^$$' -bench 'Soak|Cancellation' -benchtime 1x

# Go fuzzes one target at a time.
fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s $$package; \
		done; \
	done

# Needs Node.js, and clones in SIFTDIFF_REPOS.
ENCODING ?= o200k_base
tokens:
	@test -n "$$SIFTDIFF_REPOS" || { echo 'Set SIFTDIFF_REPOS to a PATH-style list of git repositories.' >&2; exit 2; }
	npm ci --prefix internal/dev/tokens --ignore-scripts --silent
	SIFTDIFF_TOKEN_COUNTER='node ../internal/dev/tokens/count.js $(ENCODING)' go test ./prompt -run '^$$' -bench 'Tokens|Estimate$$' -benchtime 1x -timeout 1h

# The README's picture.
picture:
	go run ./cmd/siftdiff render/testdata/sample/old render/testdata/sample/new --format compare --width 114 --color always --theme dark | \
		go run ./internal/dev/cmd/picture > docs/compare.svg

clean:
	rm -rf bin dist
