$(BUILD)/obj/tests/play/fixture.o: | $(BUILD)/marengo $(BUILD)/marengo-play $(BUILD)/tests/fake-engine
