client_UNDER_TEST := tools/common src

$(foreach name,connection lifetime uci_client,$(BUILD)/obj/tests/client/test_$(name).o): \
	| $(BUILD)/tests/fake-engine
