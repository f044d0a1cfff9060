# A test area that runs the fake engine says: $(BUILD)/obj/tests/AREA/test_NAME.o: | $(BUILD)/tests/fake-engine

$(BUILD)/tests/fake-engine: $(call library,tests/fakes src)
	@mkdir -p $(@D)
	$(LINK) $^ $(LIBS) -o $@

test-programs: $(BUILD)/tests/fake-engine
