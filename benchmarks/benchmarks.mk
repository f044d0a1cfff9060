# Each benchmarks/NAME.c is a program. It links benchmarks/support, tools/common, src and the
# folders that NAME_MEASURES names here.
# `make bench` runs them from the root of the checkout, one at a time, and then features.py.
# `make bench BASE=REVISION` builds that revision the same way, and compares speeds with it;
# PARTS chooses among the comparisons of benchmarks/compare.py.

speed_MEASURES := search tests/reference
match_MEASURES := tools/match
claims_MEASURES := search
sieges_MEASURES := search tools/train
$(BUILD)/benchmarks/claims: $(BUILD)/obj/tests/support/scene.o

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

ifdef BASE
BASE_COMMIT := $(shell git rev-parse --verify --quiet --short '$(BASE)^{commit}')
BASE_TREE := build/base/$(BASE_COMMIT)
COMPARED := benchmarks/speed $(if $(filter hash,$(or $(PARTS),hash)),marengo)

bench: $(COMPARED:%=$(BUILD)/%)
	$(if $(BASE_COMMIT),,$(error BASE=$(BASE) is no revision of this repository))
	mkdir -p $(BASE_TREE)
	git archive $(BASE_COMMIT) | tar -x -C $(BASE_TREE)
	+$(MAKE) -C $(BASE_TREE) BASE= BUILD=build $(COMPARED:%=build/%)
	benchmarks/compare.py $(BUILD) $(BASE_TREE)/build $(PARTS)
else
bench: all benchmark-programs
	@for program in $(BENCHMARK_PROGRAMS); do $$program || exit; echo; done
	@benchmarks/features.py $(BUILD)
endif
