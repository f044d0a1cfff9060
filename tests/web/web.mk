# `make web-test` drives marengo-web in Chromium; ONLY='play -g clock' passes arguments on.

PLAYWRIGHT = BUILD=$(BUILD) NODE_PATH=$(CURDIR)/tools/web/node_modules \
	tools/web/node_modules/.bin/playwright test

.PHONY: web-test
web-test: $(BUILD)/marengo $(BUILD)/marengo-web $(BUILD)/marengo-record $(WEB_CHECKERS)
	$(PLAYWRIGHT) --config tests/web $(ONLY)
