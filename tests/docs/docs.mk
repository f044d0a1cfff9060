$(BUILD)/obj/tests/docs/test_manual.o: | $(PROGRAMS) $(MAN_PAGES)
