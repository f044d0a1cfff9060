# `make library` builds libmarengo, static and shared, from the objects that the programs link.
# Only the marengo_ symbols of include/marengo.h are visible in either.

# Raise it with any change that breaks programs which were linked before.
ABI_VERSION := 0

OBJCOPY ?= objcopy
LIBRARY_OBJECTS := $(call library,search src) $(call objects,$(LIBRARY_ONLY))
PIC := $(if $(findstring mingw,$(MACHINE)),,-fPIC)
$(BUILD)/obj/src/%.o $(BUILD)/obj/search/%.o: LANGUAGE += $(PIC)

ifneq ($(findstring -apple-,$(MACHINE)),)
SHARED_LIBRARY := libmarengo.dylib
SONAME := libmarengo.$(ABI_VERSION).dylib
SHARED_FLAGS := -dynamiclib -install_name @rpath/$(SONAME) '-Wl,-exported_symbol,_marengo_*'
JOIN_OBJECTS = $(CC) -r -nostdlib '-Wl,-exported_symbol,_marengo_*' $^ -o $@
else
SHARED_LIBRARY := libmarengo.so
SONAME := libmarengo.so.$(ABI_VERSION)
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME),--version-script,src/library/symbols.map
# Unless told otherwise, gcc would leave link-time optimisation to the archive's user.
MACHINE_CODE = $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel)
JOIN_OBJECTS = $(CC) $(filter -O% -flto%,$($(MODE)_FLAGS)) $(MACHINE_CODE) -r -nostdlib $^ -o $@ && \
	$(OBJCOPY) --wildcard --keep-global-symbol='marengo_*' $@
endif

.PHONY: library shared-library $(BUILD)/marengo.pc
library: shared-library $(BUILD)/libmarengo.a $(BUILD)/marengo.pc
shared-library: $(BUILD)/$(SHARED_LIBRARY)

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS) src/library/symbols.map
	$(LINK) $(SHARED_FLAGS) $(LIBRARY_OBJECTS) $(LIBS) -o $@

$(BUILD)/$(SHARED_LIBRARY): $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

$(BUILD)/obj/libmarengo.o: $(LIBRARY_OBJECTS)
	$(JOIN_OBJECTS)

$(BUILD)/libmarengo.a: $(BUILD)/obj/libmarengo.o
	$(AR) rcs $@ $<

# LIBRARY_FOLDER is under the prefix, such as lib/x86_64-linux-gnu. The file finds the prefix from
# where it lies, so an installed tree can be moved.
LIBRARY_FOLDER ?= lib
WRITE_PC = sed -e 's|@VERSION@|$(VERSION)|' -e 's|@REQUIRES@|$(LIBRARIES)|' \
	-e 's|@UP@|$(subst $() ,/,$(patsubst %,..,$(subst /, ,$(LIBRARY_FOLDER))))|' $<
$(BUILD)/marengo.pc: src/library/marengo.pc.in
	@mkdir -p $(@D)
	@$(WRITE_PC) | cmp -s - $@ || $(WRITE_PC) >$@
