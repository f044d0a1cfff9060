# `make web-test` drives marengo-web in Chromium; ONLY='play -g clock' passes arguments on.
# With SITE=1, these three targets drive the static site.

PLAYWRIGHT = BUILD=$(BUILD) NODE_PATH=$(CURDIR)/tools/web/node_modules \
	tools/web/node_modules/.bin/playwright test

.PHONY: npm-test npm-bench web-test web-browsers web-bench
web-test web-browsers web-bench: $(if $(SITE),site)

web-test: $(BUILD)/marengo $(BUILD)/marengo-web $(BUILD)/marengo-record \
		$(BUILD)/tests/fake-engine $(WEB_CHECKERS)
	$(PLAYWRIGHT) --config tests/web $(ONLY)

# For tests/slow/browsers.sh.
web-browsers: $(BUILD)/marengo $(BUILD)/marengo-web $(WEB_CHECKERS)
	SPECS=../slow $(PLAYWRIGHT) --config tests/web $(ONLY)

# The npm package, installed in an empty folder.
npm-test: npm $(BUILD)/marengo $(WEB_CHECKERS)
	SPECS=../npm $(PLAYWRIGHT) --config tests/web $(ONLY)

# `make web-bench` times the page; see benchmarks/web.spec.ts.
web-bench: $(BUILD)/marengo $(BUILD)/marengo-web $(WEB_CHECKERS)
	SPECS=../../benchmarks $(PLAYWRIGHT) --config tests/web web.spec

npm-bench: npm $(BUILD)/marengo $(WEB_CHECKERS)
	SPECS=../../benchmarks $(PLAYWRIGHT) --config tests/web wasm.spec

web_FUZZED := tools/web/api tools/record/page tools/common
