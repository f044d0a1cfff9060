# The example bot in C, built as a user's program is: on the public header and the library alone.
$(BUILD)/examples/bot: examples/bot.c $(BUILD)/libmarengo.a
	@mkdir -p $(@D)
	$(LINK) -std=c11 $(WARNINGS) -Iinclude $^ $(LIBS) -o $@
