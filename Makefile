GOLANGCI_LINT ?= golangci-lint
FUZZTIME ?= 1m

.PHONY: build install test lint fuzz clean

build:
	go build -o bin/siftdiff ./cmd/siftdiff

install:
	go install ./cmd/siftdiff

test:
	go test ./...

lint:
	go vet ./...
	$(GOLANGCI_LINT) run ./...

# Go fuzzes one target at a time.
fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$package; \
		done; \
	done

clean:
	rm -rf bin
