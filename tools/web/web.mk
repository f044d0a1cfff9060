# marengo-web, and the pages that esbuild bundles.

web_USES := tools/record/page
web_PACKAGES := libmicrohttpd

NPM := $(shell command -v npm)
NPM_CI = cd tools/web && $(NPM) ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
WEB_BUNDLER := tools/web/node_modules/.package-lock.json
WEB_CHECKERS := tools/web/node_modules/.bin/tsc
WEB_SOURCES := $(wildcard tools/web/page/*.ts* tools/web/page/*/*) tools/web/bundle.js

$(WEB_BUNDLER): tools/web/package-lock.json
	$(NPM_CI) --omit=dev

$(WEB_CHECKERS): | $(WEB_BUNDLER)
	$(NPM_CI)

bundle = mkdir -p $(@D) && cd tools/web && node bundle.js page/$1 $(abspath $@)

build/web/replay.html: $(WEB_SOURCES) $(WEB_BUNDLER)
	$(call bundle,replay/main.tsx)

.PHONY: replay-page web-lint
replay-page: build/web/replay.html
	cp $< tools/record/page/replay.html

web-lint: build/web/replay.html $(WEB_CHECKERS)
	cd tools/web && node_modules/.bin/biome check --error-on-warnings . && node_modules/.bin/tsc
	@cmp -s $< tools/record/page/replay.html || { echo 'Run `make replay-page`.'; false; }
