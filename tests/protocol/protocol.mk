$(BUILD)/obj/tests/protocol/engine.o: | $(BUILD)/marengo
