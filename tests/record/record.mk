record_UNDER_TEST := src tools/common
RECORD_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/record/test_*.c))
$(RECORD_TESTS): $(BUILD)/obj/tests/notation/fixture.o
$(BUILD)/tests/record/test_annotate: | $(BUILD)/marengo $(BUILD)/marengo-record $(BUILD)/tests/fake-engine
$(BUILD)/tests/record/test_convert: | $(BUILD)/marengo-match $(BUILD)/marengo-record $(BUILD)/tests/fake-engine
$(BUILD)/tests/record/test_pictures $(BUILD)/tests/record/test_training_record: | $(BUILD)/marengo-record
