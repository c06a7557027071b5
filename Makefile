# `make` builds the site for corpus.json into public/. CONTRIBUTING.md describes the other targets.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
RELEASE = -tags release -ldflags '-s -w -X main.releaseVersion=$(VERSION)'
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
export CGO_ENABLED = 0

.PHONY: site binary playground test test-matrix race lint width fetch sample install dist bench fuzz clean

site: binary
	bin/reactions build

binary: playground
	go build $(RELEASE) -o bin/ ./cmd/reactions

playground:
	go generate ./internal/web/wasm

test:
	go test ./...

# The mirror against a real homeserver, which is built apart and so stays out of go.mod.
DENDRITE ?= $(CURDIR)/bin/dendrite
test-matrix: $(DENDRITE)
	DENDRITE='$(DENDRITE)' go test ./cmd/reactions -run OnDendrite -count 1 -v -timeout 30m

$(CURDIR)/bin/dendrite:
	GOBIN='$(@D)' go install github.com/matrix-org/dendrite/cmd/dendrite@v0.13.8

# The race detector compiles everything anew, so it gets only the code that starts goroutines.
# A build of the site takes classify and render through it too.
RACE ?= ./internal/base/... ./corpus/... ./internal/source/capture/... ./internal/web/preview
race:
	CGO_ENABLED=1 go test -race -short -vet=off $(RACE)
	CGO_ENABLED=1 go test -race -vet=off ./site -run 'SameBytes|FailedBuild'

lint: playground
	golangci-lint run
	golangci-lint run --build-tags release --tests=false ./internal/web/wasm
	GOOS=wasip1 GOARCH=wasm golangci-lint run ./cmd/playground
	npm run --silent lint

width:
	sh scripts/check-width.sh

# While corpus.json is still the sample, a bare `make fetch` takes two busy projects.
FIRST_FETCH = --top 12 microsoft/vscode kubernetes/kubernetes
fetch: binary
	bin/reactions fetch $(or $(REPOS),$(if $(shell test -f corpus.json && head -n 1 corpus.json | grep -v '"simulated":true'),,$(FIRST_FETCH)))

sample: binary
	bin/reactions simulate --out corpus.json

install: playground
	go install $(RELEASE) ./cmd/reactions

dist: playground
	go run ./cmd/reactions/internal/dist -version '$(VERSION)' -out dist $(PLATFORMS)

bench: binary
	REACTIONS_BINARY='$(CURDIR)/bin/reactions' go test ./internal/testkit/bench -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 3x -timeout 1h

fuzz:
	sh scripts/fuzz.sh $(or $(FUZZTIME),2m)

clean:
	rm -rf bin dist public internal/web/wasm/playground.wasm.gz
