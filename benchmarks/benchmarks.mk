# Each benchmarks/NAME.c is a program. It links benchmarks/support, tools/common, src and the
# folders that NAME_MEASURES names here.
# `make bench` runs them from the root of the checkout, one at a time.
# `make bench YARDSTICK=PATH` adds the rows that compare the engine with the one at PATH.

speed_MEASURES := benchmarks/speed search tests/reference
match_MEASURES := tools/match

BENCHMARKS := $(sort $(patsubst benchmarks/%.c,%,$(wildcard benchmarks/*.c)))
BENCHMARK_PROGRAMS := $(BENCHMARKS:%=$(BUILD)/benchmarks/%)

$(BUILD)/obj/benchmarks/match.o: | $(BUILD)/tests/fake-engine
$(BUILD)/obj/benchmarks/%.o: CPPFLAGS += -DBUILD_FOLDER=\"$(BUILD)\"

define benchmark_rule
$(BUILD)/benchmarks/$1: $(BUILD)/obj/benchmarks/$1.o \
		$(call library,benchmarks/support tools/common src $($1_MEASURES))
	@mkdir -p $$(@D)
	$$(LINK) $$^ $$(LIBS) -o $$@
endef
$(foreach benchmark,$(BENCHMARKS),$(eval $(call benchmark_rule,$(benchmark))))

.PHONY: bench benchmark-programs
benchmark-programs: $(PROGRAMS) $(BENCHMARK_PROGRAMS)

bench: benchmark-programs
	@for program in $(BENCHMARK_PROGRAMS); do $$program || exit; done
