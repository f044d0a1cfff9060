# `make` builds every program into build/. MODE=debug, asan or tsan builds into build/MODE, and
# TUNE=1 an engine for scripts/tune into build/tune. packaging/system.mk explains cross builds.
#
# Sources are found by folder. A fragment such as tools/NAME/NAME.mk may set:
#   NAME_USES        more folders to link into marengo-NAME
#   NAME_PACKAGES    libraries that it needs, by their names for pkg-config
#   NAME_COMMANDS    programs that building it needs
#   FILE.c_EMBEDS    files to link wherever FILE.c is; see scripts/embed

.DEFAULT_GOAL := all
.PHONY: all clean pgo
.SECONDARY:
.DELETE_ON_ERROR:
.SUFFIXES:

MODE ?= release
TUNE := 0
BUILD := build$(if $(filter 1,$(TUNE)),/tune)$(if $(filter release,$(MODE)),,/$(MODE))

release_FLAGS := -O3 -DNDEBUG -flto=auto
debug_FLAGS := -O1 -g
asan_FLAGS := -O1 -g1 -DNDEBUG -fsanitize=address,undefined -fno-sanitize-recover=all
tsan_FLAGS := -O1 -g1 -DNDEBUG -fsanitize=thread
ifndef $(MODE)_FLAGS
$(error MODE is release, debug, asan or tsan)
endif

# The fuzzers share this build, and libFuzzer comes with clang.
ifeq ($(MODE) $(origin CC),asan default)
CC := clang
endif

avx2_FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt
avx512_FLAGS := $(avx2_FLAGS) -mavx512f -mavx512bw -mavx512vl -mavx512vnni -mprefer-vector-width=256
neon_FLAGS := -DLANES_NEON
wasm_FLAGS := -DLANES_WASM -O3
THREAD_FLAGS := -pthread

include packaging/system.mk

LIBRARIES := libpcre2-8 jansson
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)
# C11 names its integer constants with enums, and new versions of clang object to sums with them.
WARNINGS += $(if $(findstring clang,$(shell $(CC) --version)), \
	-Wno-enum-float-conversion -Wno-enum-enum-conversion)
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -DSANITIZED=$(if $(filter asan tsan,$(MODE)),1,0) \
	-DTUNE=$(TUNE) -I. $(call package_includes,$(LIBRARIES)) $(SYSTEM_FLAGS)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $($(MODE)_FLAGS) $(THREAD_FLAGS) -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $($(MODE)_FLAGS) $(SYSTEM_FLAGS) $(THREAD_FLAGS) $(CFLAGS) $(LDFLAGS)
LIBS := $(call package_libs,$(LIBRARIES)) -lm $(SYSTEM_LIBS) $(LDLIBS)
$(BUILD)/obj/src/platform/%.o: LANGUAGE += $(PLATFORM_FLAGS)

# HOT_SOURCES are compiled again for each of these; see src/simd/path.h.
PATHS := $(if $(filter x86_64-% amd64-%,$(MACHINE)),avx2 avx512) \
	$(if $(filter aarch64-% arm64-%,$(MACHINE)),neon) $(if $(filter wasm32-%,$(MACHINE)),wasm)
include src/sources.mk search/sources.mk

sources = $(filter-out $(OTHER_SYSTEMS), \
	$(sort $(wildcard $(foreach folder,$1,$(folder)/*.c $(folder)/*/*.c $(folder)/*/*/*.c))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1) \
	$(foreach source,$1,$($(source)_EMBEDS:%=$(BUILD)/obj/%.embedded.o)) \
	$(foreach path,$(PATHS),$(patsubst %.c,$(BUILD)/obj/%.$(path).o,$(filter $(HOT_SOURCES),$1)))
library = $(call objects,$(filter-out %/main.c $(LIBRARY_ONLY),$(call sources,$1)))

train_USES := search
play_PACKAGES := ncursesw
-include $(wildcard tools/*/*.mk)

# Each folder of tools/ with a main.c is a program. `make` leaves out one whose needs are not met.
ALL_TOOLS := $(filter-out $(UNPORTED_TOOLS),$(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c)))
needs_lacking = $(strip $(call packages_lacking,$($1_PACKAGES)) \
	$(foreach name,$($1_COMMANDS),$(if $(shell command -v $(name)),,$(name))))
TOOLS := $(foreach tool,$(ALL_TOOLS),$(if $(call needs_lacking,$(tool)),,$(tool)))
PROGRAMS := $(BUILD)/marengo$(EXE) $(TOOLS:%=$(BUILD)/marengo-%$(EXE))

all: $(PROGRAMS)
	@$(foreach tool,$(filter-out $(TOOLS),$(ALL_TOOLS)), \
		echo 'marengo-$(tool) is left out: it needs $(call needs_lacking,$(tool)).' >&2;) :

clean:
	rm -rf build

# The engine built twice by gcc, the second time guided by a profile of each vector path. A path
# that this processor lacks is refused, and is then optimised as usual.
PGO_MAKE = $(MAKE) MODE=release BUILD=build/pgo build/pgo/marengo
pgo:
	rm -rf build/pgo
	+$(PGO_MAKE) CFLAGS='$(CFLAGS) -fprofile-generate'
	printf 'setoption name Simd value %s\nbench\nperft 3\n' portable $(PATHS) | \
		build/pgo/marengo >/dev/null
	find build/pgo -name '*.o' -delete
	rm build/pgo/marengo
	+$(PGO_MAKE) CFLAGS='$(CFLAGS) -fprofile-use -fprofile-partial-training -Wno-missing-profile'
	@echo 'The engine is build/pgo/marengo.'

$(BUILD)/marengo$(EXE): $(BUILD)/obj/protocol/main.o $(call library,protocol search src) \
		$(SYSTEM_OBJECTS)
	$(LINK) $^ $(LIBS) -o $@

# An embedded net that does not fit fails the build. A cross build has the native one check it.
$(BUILD)/obj/search/eval/net.o: | $(BUILD)/obj/net.checked
ifdef CROSS
$(BUILD)/obj/net.checked: data/marengo.net $(wildcard search/eval/*.h)
	+env -u MAKEFLAGS $(MAKE) -s --no-print-directory CROSS= CC=cc CFLAGS= LDFLAGS= MODE=debug build/debug/obj/net.checked
	@mkdir -p $(@D) && touch $@
else
$(BUILD)/obj/net.checked: $(BUILD)/obj/data/marengo.net.embedded.o $(call library,src/base) \
		$(call objects,packaging/check_net.c search/eval/layers.c search/eval/net_format.c)
	$(LINK) $^ $(LIBS) -o $(@D)/check_net$(EXE)
	$(@D)/check_net$(EXE)
	@touch $@
endif

define tool_rule
$(BUILD)/marengo-$1$(EXE): $(BUILD)/obj/tools/$1/main.o \
		$(call library,tools/$1 tools/common $($1_USES) src) $(SYSTEM_OBJECTS)
	$$(LINK) $$^ $$(call package_libs,$($1_PACKAGES)) $$(LIBS) -o $$@
$(BUILD)/obj/tools/$1/%.o: LANGUAGE += $$(call package_includes,$($1_PACKAGES))
$(patsubst %.c,$(BUILD)/obj/%.o,$(call sources,tools/$1)): | $(call package_files,$($1_PACKAGES))
endef
$(foreach tool,$(ALL_TOOLS),$(eval $(call tool_rule,$(tool))))

define path_rule
$(BUILD)/obj/%.$1.o: %.c | $(call package_files,$(LIBRARIES))
	@mkdir -p $$(@D)
	$$(COMPILE) $$($1_FLAGS) -DSIMD_PATH=$1 -c $$< -o $$@
endef
$(foreach path,$(PATHS),$(eval $(call path_rule,$(path))))

$(BUILD)/obj/%.o: %.c | $(call package_files,$(LIBRARIES))
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/obj/%.embedded.o: % scripts/embed
	@mkdir -p $(@D)
	scripts/embed $< >$(@:.o=.c)
	$(CC) -I. $(PIC) $(CFLAGS) -c $(@:.o=.c) -o $@

# For the scripts: `make print-NAME` prints a variable.
LINT_FLAGS = $(LANGUAGE) $(WARNINGS) $(TEST_FLAGS)
print-%:
	@:$(info $($*))

include src/library/library.mk packaging/packaging.mk wasm/wasm.mk tests/tests.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
