training_UNDER_TEST := training search src
$(BUILD)/obj/tests/training/test_command.o: | $(BUILD)/marengo-train
