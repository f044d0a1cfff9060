match_UNDER_TEST := tools/match tools/client tools/stats src

$(BUILD)/obj/tests/match/harness.o: | $(BUILD)/tests/fake-engine $(BUILD)/marengo-match
