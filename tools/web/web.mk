# marengo-web, and the pages that esbuild bundles.

web_USES := tools/record/page
web_PACKAGES := libmicrohttpd

# A source archive brings the page, and so needs no Node.
SHIPPED_PAGE := $(wildcard tools/web/page.html)
web_COMMANDS := $(if $(SHIPPED_PAGE),,npm)
tools/web/http.c_EMBEDS := build/web/page.html
tools/web/api/api.c_EMBEDS := data/puzzles.txt

NPM := $(shell command -v npm)
NPM_CI = cd tools/web && $(NPM) ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
WEB_BUNDLER := tools/web/node_modules/.package-lock.json
WEB_CHECKERS := tools/web/node_modules/.bin/tsc
WEB_SOURCES := $(wildcard tools/web/page/*.ts* tools/web/page/*/*) tools/web/bundle.js tools/web/html.js \
	src/record/picture/symbols.svg

$(WEB_BUNDLER): tools/web/package-lock.json
	$(NPM_CI) --omit=dev

$(WEB_CHECKERS): | $(WEB_BUNDLER)
	$(NPM_CI)

bundle = mkdir -p $(@D) && cd tools/web && node bundle.js page/$1 $(abspath $@)

build/web/page.html: $(or $(SHIPPED_PAGE),$(WEB_SOURCES) $(WEB_BUNDLER))
	$(if $(SHIPPED_PAGE),mkdir -p $(@D) && cp $< $@,$(call bundle,main.tsx))

build/web/replay.html: $(WEB_SOURCES) $(WEB_BUNDLER)
	$(call bundle,replay/main.tsx)

.PHONY: replay-page web-lint
replay-page: build/web/replay.html
	cp $< tools/record/page/replay.html

web-lint: build/web/replay.html $(WEB_CHECKERS)
	cd tools/web && node_modules/.bin/biome check --error-on-warnings --config-path . \
		. ../../tests/web ../../tests/slow ../../tests/npm ../../benchmarks && node_modules/.bin/tsc
	@cmp -s $< tools/record/page/replay.html || { echo 'Run `make replay-page`.'; false; }
