compare_UNDER_TEST := tools/compare tools/common src

$(BUILD)/obj/tests/compare/test_compare.o: | \
	$(BUILD)/marengo $(BUILD)/marengo-compare $(BUILD)/tests/fake-engine
