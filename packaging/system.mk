# What depends on the system that the programs are for.
#
# `make CROSS=windows` builds with MinGW into build/windows. Any other CROSS is a target of `zig cc`,
# such as x86_64-linux-musl or aarch64-macos. Both compile the libraries too, and link them in.
# wasm/wasm.mk has the rest of CROSS=wasm32-wasi.

ifneq ($(and $(findstring mingw,$(CC)),$(if $(filter Windows_NT,$(OS)),,cross)),)
CROSS := windows
endif

ifeq ($(CROSS),windows)
HOST := x86_64-w64-mingw32
CC := $(HOST)-gcc
AR := $(HOST)-ar
RANLIB := $(HOST)-ranlib
WINDRES := $(HOST)-windres
else ifdef CROSS
HOST := $(subst -macos,-apple-darwin,$(CROSS))
ZIG ?= $(or $(abspath $(wildcard build/zig/bin/zig)),zig)
CC := $(ZIG) cc -target $(CROSS) -fno-sanitize=undefined
AR := $(ZIG) ar
RANLIB := $(ZIG) ranlib
release_FLAGS := -O3 -DNDEBUG -s $(if $(findstring linux,$(CROSS)),-flto)
avx512_FLAGS += -mevex512
endif

MACHINE := $(shell $(CC) -dumpmachine)

# usage: $(call package_includes,NAME...), with the names of pkg-config. A source that includes a
# package's header waits for $(call package_files,NAME...).
ifdef CROSS
BUILD := build/$(CROSS)$(if $(filter release,$(MODE)),,/$(MODE))
CROSS_PREFIX := $(BUILD)/libraries
package_includes = -isystem $(CROSS_PREFIX)/include
package_libs = -L$(CROSS_PREFIX)/lib $(addprefix -l,$(1:lib%=%))
package_files = $(1:%=$(CROSS_PREFIX)/%.built)
packages_lacking =

$(CROSS_PREFIX)/%.built:
	CC='$(CC)' CFLAGS='$(or $(LIBRARY_OPTIMIZE),-O2) -w $(CFLAGS)' AR='$(AR)' RANLIB='$(RANLIB)' \
		packaging/libraries $* $(@D) $(HOST)
	touch $@
else
package_includes = $(if $1,$(shell pkg-config --cflags-only-I $1))
package_libs = $(if $1,$(shell pkg-config --libs $1))
package_files =
packages_lacking = $(foreach name,$1,$(shell pkg-config --exists $(name) || echo $(name)))
endif

ifneq ($(findstring mingw,$(MACHINE)),)
EXE := .exe
OTHER_SYSTEMS := src/platform/posix/% src/platform/wasm/%
UNPORTED_TOOLS := play
WINDRES ?= windres
# gcc for Windows does not align the stack for AVX, and a main thread's stack is small there.
# MinGW's isfinite narrows its argument in a branch that is not taken.
SYSTEM_FLAGS := -D_FILE_OFFSET_BITS=64 -D_POSIX_THREAD_SAFE_FUNCTIONS=200112L \
	-Isrc/platform/iconv -Wa,-muse-unaligned-vector-move -Wno-float-conversion
SYSTEM_LIBS := -static -lbcrypt -lws2_32 -Wl,--stack,16777216
SYSTEM_OBJECTS := $(BUILD)/obj/manifest.o

$(SYSTEM_OBJECTS): src/platform/windows/marengo.manifest
	@mkdir -p $(@D)
	echo '1 24 "$<"' | $(WINDRES) -O coff -o $@
else
OTHER_SYSTEMS := src/platform/windows/% src/platform/wasm/% src/platform/iconv/%
# Only src/platform sees a libc's extensions.
PLATFORM_FLAGS := -U_XOPEN_SOURCE -D_GNU_SOURCE
endif

ifneq ($(findstring darwin,$(MACHINE))$(findstring macos,$(MACHINE)),)
SYSTEM_LIBS := $(if $(CROSS),-Lpackaging) -liconv
endif

ifeq ($(CROSS),wasm32-wasi)
CC += -mcpu=mvp+simd128+bulk_memory+sign_ext+nontrapping_fptoint+mutable_globals
# WASI's lseek is a statement expression.
release_FLAGS := -Oz -DNDEBUG -flto -Wno-gnu-statement-expression
THREAD_FLAGS :=
SYSTEM_FLAGS := -Isrc/platform/iconv
LIBRARY_OPTIMIZE := -Oz
UNPORTED_TOOLS := play web
OTHER_SYSTEMS := src/platform/windows/% src/platform/thread.c src/platform/spawn.c \
	$(filter-out %/folder.c %/memory.c %/stream.c,$(wildcard src/platform/posix/*.c))
endif
