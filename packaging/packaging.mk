# The paths reach the scripts through the environment, so they may hold any character.

PREFIX ?= /usr/local
export PREFIX DESTDIR

VERSION := $(shell sed -n 's/^\#define MARENGO_VERSION "\(.*\)"/\1/p' src/base/version.h)

.PHONY: install uninstall dist deb

install: $(PROGRAMS)
	packaging/files install $(PROGRAMS)

uninstall:
	packaging/files uninstall $(PROGRAMS)

dist:
	packaging/dist marengo-$(VERSION) $(BUILD)

deb: $(PROGRAMS)
	packaging/deb $(VERSION) $(BUILD) $(PROGRAMS)
