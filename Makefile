# `make` builds every program into build/. MODE=debug, asan or tsan builds into build/MODE.

MODE ?= release
BUILD := $(if $(filter release,$(MODE)),build,build/$(MODE))

release_FLAGS := -O3 -DNDEBUG -flto=auto
debug_FLAGS := -O1 -g
asan_FLAGS := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
tsan_FLAGS := -O1 -g1 -DNDEBUG -fsanitize=thread
ifndef $(MODE)_FLAGS
$(error MODE is release, debug, asan or tsan)
endif

LIBRARIES := libpcre2-8 jansson
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -I. $(shell pkg-config --cflags $(LIBRARIES))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $($(MODE)_FLAGS) -pthread -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $($(MODE)_FLAGS) -pthread $(CFLAGS) $(LDFLAGS)
LIBS := $(shell pkg-config --libs $(LIBRARIES)) -lm $(LDLIBS)

# A source that defines PER_PATH functions is compiled again for each of these; see src/simd/path.h.
PATHS := $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),avx2 avx512)
avx2_FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt
avx512_FLAGS := $(avx2_FLAGS) -mavx512f -mavx512bw -mavx512vl
HOT_SOURCES := $(wildcard src/game/core/*.c search/core/*.c)

sources = $(sort $(wildcard $(foreach folder,$1,$(folder)/*.c $(folder)/*/*.c $(folder)/*/*/*.c)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1) \
	$(foreach path,$(PATHS),$(patsubst %.c,$(BUILD)/obj/%.$(path).o,$(filter $(HOT_SOURCES),$1)))
library = $(call objects,$(filter-out %/main.c,$(call sources,$1)))

# Each folder of tools/ with a main.c is a program; the others are shared by all of them.
TOOLS := $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
TOOL_SUPPORT := $(filter-out $(TOOLS:%=tools/%),$(wildcard tools/*))
PROGRAMS := $(BUILD)/marengo $(BUILD)/marengo-train $(TOOLS:%=$(BUILD)/marengo-%)

.PHONY: all clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

clean:
	rm -rf build

$(BUILD)/marengo: $(BUILD)/obj/protocol/main.o $(call library,protocol search src)
	$(LINK) $^ $(LIBS) -o $@

$(BUILD)/marengo-train: $(BUILD)/obj/training/main.o $(call library,training search src)
	$(LINK) $^ $(LIBS) -o $@

define tool_rule
$(BUILD)/marengo-$1: $(BUILD)/obj/tools/$1/main.o $(call library,tools/$1 $(TOOL_SUPPORT) src)
	$$(LINK) $$^ $$(LIBS) -o $$@
endef
$(foreach tool,$(TOOLS),$(eval $(call tool_rule,$(tool))))
$(BUILD)/marengo-play: LIBS += $(shell pkg-config --libs ncursesw)

define path_rule
$(BUILD)/obj/%.$1.o: %.c
	@mkdir -p $$(@D)
	$$(COMPILE) $($1_FLAGS) -DSIMD_PATH=$1 -c $$< -o $$@
endef
$(foreach path,$(PATHS),$(eval $(call path_rule,$(path))))

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

# For the scripts: `make print-NAME` prints a variable.
LINT_FLAGS = $(LANGUAGE) $(WARNINGS) $(TEST_FLAGS)
print-%:
	@:$(info $($*))

include tests/tests.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
