$(BUILD)/obj/tests/record/run.o: | \
	$(BUILD)/marengo $(BUILD)/marengo-match $(BUILD)/marengo-record $(BUILD)/tests/fake-engine
