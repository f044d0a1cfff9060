# Each tests/fuzz/targets/NAME.c is a libFuzzer program of MODE=asan; scripts/fuzz runs them.

command_FUZZED := protocol search
pgn_FUZZED := tools/record tools/common
reply_FUZZED := tools/common tools/compare
match_FUZZED := tools/match tools/common
results_FUZZED := tools/match tools/common
web_FUZZED := tools/web/api tools/record/page tools/common

FUZZERS := $(patsubst tests/fuzz/targets/%.c,%,$(wildcard tests/fuzz/targets/*.c))

# Coverage steers the fuzzer towards the readers. In the search it would only slow the tests down.
ifeq ($(MODE) $(findstring clang,$(CC)),asan clang)
$(foreach folder,src/base src/platform src/notation src/record protocol tools,$(BUILD)/obj/$(folder)/%.o): \
	CPPFLAGS += -fsanitize=fuzzer-no-link
endif

define fuzzer_rule
$(BUILD)/fuzz/$1: $(BUILD)/obj/tests/fuzz/targets/$1.o $(BUILD)/obj/tests/fuzz/harness.o \
		$(call library,$($1_FUZZED) src)
	@mkdir -p $$(@D)
	$$(LINK) -fsanitize=fuzzer $$^ $$(LIBS) -o $$@
endef
$(foreach fuzzer,$(FUZZERS),$(eval $(call fuzzer_rule,$(fuzzer))))
