BIN       := bin/verify-docs
VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
PREFIX    ?= $(HOME)/.local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
DIST      ?= dist
SITE      ?= site
BUILD      = CGO_ENABLED=0 go build -ldflags '-s -w -X main.version=$(VERSION)'
SOURCES    = $(if $(DOCS),--docs "$(DOCS)") $(if $(FEATURES),--features "$(FEATURES)") $(if $(KAFKA),--kafka "$(KAFKA)")
# Our own guide is held to --strict. Someone else's docs are not, unless ARGS asks.
STRICT     = $(if $(DOCS)$(FEATURES)$(filter --docs% --features%,$(ARGS)),,--strict)
PACKAGES   = $$($(BIN) doctor --packages)

.PHONY: verify-docs verify-scenarios site test test-site test-race test-gazette test-container lint docs bench lies build deps install dist clean

## Check the guide, or DOCS and FEATURES, against real software. ARGS adds flags and paths.
verify-docs: deps
	$(BIN) $(STRICT) $(SOURCES) $(ARGS)

## Break scenarios on purpose: all of them, or SAMPLE breaks picked by SEED.
verify-scenarios: deps
	$(BIN) mutate $(SOURCES) $(if $(SAMPLE),--sample $(SAMPLE)) $(if $(SEED),--seed $(SEED)) $(ARGS)

site: deps
	$(BIN) $(STRICT) $(SOURCES) --site "$(SITE)" $(ARGS)

## Run every test, after adding what they need, unless INSTALL=no.
test: build
	@INSTALL="$(INSTALL)" sh .ci/set-up-tests $(PACKAGES)
	@bash .ci/test

## Use the site in Chromium, at the sizes of a desktop and of a phone. RESULTS names the JSON of a whole run, so that
## every proof and picture of the guide is looked at.
test-site: build
	@INSTALL="$(INSTALL)" sh .ci/install-packages $(PACKAGES) git:git chromium:chromium
	CI=true VERIFY_DOCS_TEST_RESULTS="$(abspath $(RESULTS))" go test -count=1 ./cmd/verify-docs/internal/site/browser

## Run the concurrent code under Go's race detector, which needs a C compiler.
test-race:
	bash .ci/race

## Compare the Dekaf model's journals with real Gazette, on 200 random scripts or SAMPLE of them from SEED on.
test-gazette:
	CGO_ENABLED=0 go test -C testenv/gazette -tags nozstd -v -count=1 -timeout 20m . \
	  $(if $(SAMPLE),-sample $(SAMPLE)) $(if $(SEED),-seed $(SEED))

test-container:
	bash .ci/container/run

lint:
	bash .ci/lint

## Write docs/reference from the code.
docs:
	go generate ./cmd/verify-docs

bench: deps
	go run ./cmd/verify-docs/internal/bench -binary $(BIN) $(ARGS)

## Write lies into the guide or its PAGES, all or SAMPLE picked by SEED, and count how many turn the run red.
## HOLES=yes runs nothing, and lists those that no step would notice.
lies: deps
	go run ./cmd/verify-docs/internal/bench/lies -binary $(BIN) $(if $(SAMPLE),-sample $(SAMPLE)) $(if $(SEED),-seed $(SEED)) \
	  $(if $(PAGES),-pages "$(PAGES)") $(if $(filter-out no,$(HOLES)),-holes) $(if $(KAFKA),-kafka "$(KAFKA)") $(ARGS)

build:
	$(BUILD) -o $(BIN) ./cmd/verify-docs

## Add the missing system packages, unless INSTALL=no.
deps: build
	@INSTALL="$(INSTALL)" sh .ci/install-packages $(PACKAGES)

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install $(BIN) "$(DESTDIR)$(PREFIX)/bin/verify-docs"

dist:
	@set -e; for platform in $(PLATFORMS); do \
	  name=verify-docs-$(VERSION)-$${platform%/*}-$${platform#*/}; \
	  echo "$(DIST)/$$name.tar.gz"; \
	  GOOS=$${platform%/*} GOARCH=$${platform#*/} $(BUILD) -o "$(DIST)/$$name/verify-docs" ./cmd/verify-docs; \
	  cp README.md "$(DIST)/$$name/"; \
	  tar -C "$(DIST)" -czf "$(DIST)/$$name.tar.gz" "$$name"; \
	  rm -r "$(DIST)/$$name"; \
	done

clean:
	rm -rf bin dist
