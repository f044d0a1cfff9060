training_UNDER_TEST := tools/train tools/common search src
$(BUILD)/obj/tests/training/test_command.o: | $(BUILD)/marengo-train
