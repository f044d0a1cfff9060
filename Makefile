# `make` builds every program into build/. MODE=debug, asan or tsan builds into build/MODE.

MODE ?= release
BUILD := $(if $(filter release,$(MODE)),build,build/$(MODE))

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

LIBRARIES := libpcre2-8 jansson
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -DSANITIZED=$(if $(filter asan tsan,$(MODE)),1,0) -I. \
	$(shell pkg-config --cflags $(LIBRARIES))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $($(MODE)_FLAGS) -pthread -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $($(MODE)_FLAGS) -pthread $(CFLAGS) $(LDFLAGS)
LIBS := $(shell pkg-config --libs $(LIBRARIES)) -lm $(LDLIBS)

# A source that defines PER_PATH functions is compiled again for each of these; see src/simd/path.h.
MACHINE := $(shell $(CC) -dumpmachine)
PATHS := $(if $(filter x86_64-%,$(MACHINE)),avx2 avx512) \
	$(if $(filter aarch64-% arm64-%,$(MACHINE)),neon)
avx2_FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt
avx512_FLAGS := $(avx2_FLAGS) -mavx512f -mavx512bw -mavx512vl
neon_FLAGS := -DLANES_NEON
include src/sources.mk search/sources.mk

# src/platform has a folder for each kind of system. Only there are a libc's extensions visible.
OTHER_SYSTEM := $(if $(findstring mingw,$(MACHINE)),posix,windows)
PLATFORM_FLAGS := -U_XOPEN_SOURCE -D_GNU_SOURCE
$(BUILD)/obj/src/platform/%.o: LANGUAGE += $(PLATFORM_FLAGS)

# `SOURCE.c_EMBEDS := FILE...` in a fragment links those files wherever SOURCE.c is linked. The file
# data/a-b.c becomes `extern const Span embedded_a_b_c`.
sources = $(filter-out src/platform/$(OTHER_SYSTEM)/%, \
	$(sort $(wildcard $(foreach folder,$1,$(folder)/*.c $(folder)/*/*.c $(folder)/*/*/*.c))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1) \
	$(foreach source,$1,$($(source)_EMBEDS:%=$(BUILD)/obj/%.embedded.o)) \
	$(foreach path,$(PATHS),$(patsubst %.c,$(BUILD)/obj/%.$(path).o,$(filter $(HOT_SOURCES),$1)))
library = $(call objects,$(filter-out %/main.c,$(call sources,$1)))

# Each folder of tools/ with a main.c is a program; the others are shared by all of them.
TOOLS := $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
TOOL_SUPPORT := $(filter-out $(TOOLS:%=tools/%),$(wildcard tools/*))
PROGRAMS := $(BUILD)/marengo $(TOOLS:%=$(BUILD)/marengo-%)

.PHONY: all clean pgo
.SECONDARY:
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(PROGRAMS)

# A tool's fragment may name more folders to link in TOOL_USES, and libraries in TOOL_PACKAGES.
train_USES := search
play_PACKAGES := ncursesw
-include $(wildcard tools/*/*.mk)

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

$(BUILD)/marengo: $(BUILD)/obj/protocol/main.o $(call library,protocol search src)
	$(LINK) $^ $(LIBS) -o $@

package_flags = $(if $2,$(shell pkg-config $1 $2))

define tool_rule
$(BUILD)/marengo-$1: $(BUILD)/obj/tools/$1/main.o \
		$(call library,tools/$1 $(TOOL_SUPPORT) $($1_USES) src)
	$$(LINK) $$^ $$(call package_flags,--libs,$($1_PACKAGES)) $$(LIBS) -o $$@
$(BUILD)/obj/tools/$1/%.o: LANGUAGE += $$(call package_flags,--cflags-only-I,$($1_PACKAGES))
endef
$(foreach tool,$(TOOLS),$(eval $(call tool_rule,$(tool))))

define path_rule
$(BUILD)/obj/%.$1.o: %.c
	@mkdir -p $$(@D)
	$$(COMPILE) $($1_FLAGS) -DSIMD_PATH=$1 -c $$< -o $$@
endef
$(foreach path,$(PATHS),$(eval $(call path_rule,$(path))))

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/obj/%.embedded.o: % scripts/embed
	@mkdir -p $(@D)
	scripts/embed $< >$(@:.o=.c)
	$(CC) -I. $(CFLAGS) -c $(@:.o=.c) -o $@

# For the scripts: `make print-NAME` prints a variable.
LINT_FLAGS = $(LANGUAGE) $(WARNINGS) $(TEST_FLAGS)
print-%:
	@:$(info $($*))

include tests/tests.mk packaging/packaging.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
