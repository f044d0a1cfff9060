# Installing and packing. Paths reach the scripts through the environment, so they may hold any
# character.

prefix ?= /usr/local
PREFIX ?= $(prefix)
export PREFIX DESTDIR
# As they were typed, before make took a $ in them for a variable.
install uninstall: export TYPED_PATHS := $(value PREFIX) $(value prefix) $(value DESTDIR)

VERSION := $(shell sed -n 's/^.define MARENGO_VERSION "\(.*\)"/\1/p' src/base/version.h)
PROGRAM_NAMES := marengo $(ALL_TOOLS:%=marengo-%)
MAN_PAGES := $(PROGRAMS:$(BUILD)/%=$(BUILD)/man/%.1)
FILES = packaging/files $1 $(BUILD) $(LIBRARY_FOLDER) $(SONAME) $(SHARED_LIBRARY)

.PHONY: man install uninstall dist deb release

man: $(MAN_PAGES)

$(BUILD)/man/%.1: $(BUILD)/% packaging/man.awk
	@mkdir -p $(@D)
	$< --help >$@.txt
	awk -v name=$* -v version=$(VERSION) -v others='$(filter-out $*,$(PROGRAM_NAMES))' \
		-f packaging/man.awk $@.txt >$@
	@rm $@.txt

# So that `sudo make install` builds nothing. The man pages come from running the programs.
ifeq ($(CROSS)$(EXE)$(filter asan tsan,$(MODE)),)
all: man library
endif

install: all man library
	$(call FILES,install) $(notdir $(PROGRAMS))

uninstall:
	$(call FILES,uninstall) $(PROGRAM_NAMES)

dist: build/web/page.html
	packaging/dist marengo-$(VERSION) $(BUILD) $<

deb:
	+MAKE='$(MAKE)' packaging/deb $(VERSION) $(BUILD)

release:
	+packaging/release $(VERSION)
