# Each tests/AREA/test_NAME.c is a program, $(BUILD)/tests/AREA/test_NAME. It links the files of
# its folder that are not tests, tests/support, and the product code that its area names here.

game_UNDER_TEST := src tests/reference
search_UNDER_TEST := search src
protocol_UNDER_TEST := protocol search src

-include $(wildcard tests/*/*.mk benchmarks/*.mk)

TEST_SOURCES := $(wildcard tests/*/test_*.c)
TEST_AREAS := $(sort $(patsubst tests/%/,%,$(dir $(TEST_SOURCES))))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)

TEST_FLAGS = -DBUILD_FOLDER=\"$(BUILD)\" $(shell pkg-config --cflags check)
$(BUILD)/obj/tests/%.o: CPPFLAGS += $(TEST_FLAGS)

define area_rule
$(BUILD)/tests/$1/test_%: $(BUILD)/obj/tests/$1/test_%.o \
		$(call objects,$(filter-out $(TEST_SOURCES),$(wildcard tests/$1/*.c tests/support/*.c))) \
		$(call library,$(or $($1_UNDER_TEST),src))
	@mkdir -p $$(@D)
	$$(LINK) $$^ $$(LIBS) $$(shell pkg-config --libs check) -o $$@
endef
$(foreach area,$(TEST_AREAS),$(eval $(call area_rule,$(area))))

.PHONY: test-programs
test-programs: $(PROGRAMS) $(TEST_PROGRAMS)
