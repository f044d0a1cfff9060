client_UNDER_TEST := tools/common src

$(BUILD)/obj/tests/client/test_client.o $(BUILD)/obj/tests/client/test_lifetime.o: | $(BUILD)/tests/fake-engine
