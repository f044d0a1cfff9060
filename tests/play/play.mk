$(BUILD)/obj/tests/play/sitting.o: | $(BUILD)/marengo $(BUILD)/marengo-play $(BUILD)/tests/fake-engine
