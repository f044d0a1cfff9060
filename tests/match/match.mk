match_UNDER_TEST := tools/match tools/common src

$(BUILD)/obj/tests/match/harness.o: | $(BUILD)/tests/fake-engine $(BUILD)/marengo-match $(BUILD)/marengo
