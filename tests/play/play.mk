$(BUILD)/obj/tests/play/fixture.o: | $(BUILD)/marengo $(BUILD)/marengo-play $(BUILD)/tests/fake-engine
play_UNDER_TEST := tools/common src
