# `make npm` packs the engine into build/npm, and `make site` the board into build/site. Both hold
# one WebAssembly module, which a second make builds with CROSS=wasm32-wasi.

WASM_MODULE := build/wasm32-wasi/marengo.wasm

ifeq ($(CROSS),wasm32-wasi)
WASM_OPT ?= $(or $(wildcard build/wasm-opt/bin/wasm-opt),wasm-opt)
search/eval/net.c_EMBEDS :=

# The rest is built for size, but each node of the search runs these.
$(addprefix $(BUILD)/obj/,search/timeman.o search/turns/history.o src/game/position.o): CFLAGS += -O3

WASM_SOURCES := $(filter-out src/library/%,$(call sources,wasm protocol search src tools/web/api)) \
	$(call sources,tools/record/page) $(addprefix tools/common/,connection.c explain.c \
	game_folder.c launch.c reply.c review.c uci_client.c uci_search.c)

$(BUILD)/linked.wasm: $(call objects,$(WASM_SOURCES)) | $(call package_files,$(LIBRARIES))
	$(LINK) -O3 -mexec-model=reactor $^ $(LIBS) -o $@ \
		-Wl,--export,malloc,--export,free,--export,chdir,--export,__stack_pointer

# Asyncify slows every function that may lead to host_wait, and suspects each call by pointer. These
# make such calls, but never wait.
NEVER_WAIT := heap_exhausted,exit,*printf*,qsort*,fwrite,__fwritex,fputs,*pcre2*,json*,hashtable*
$(WASM_MODULE): $(BUILD)/linked.wasm
	$(WASM_OPT) $< --asyncify --pass-arg=asyncify-imports@host.wait \
		'--pass-arg=asyncify-removelist@$(NEVER_WAIT)' -O2 --strip-debug -o $@
else
.PHONY: npm site wasm-module
$(WASM_MODULE): wasm-module ;
wasm-module:
	root='$(CURDIR)' && . scripts/common.sh && require_wasm
	+$(MAKE) --no-print-directory MODE=release CROSS=wasm32-wasi $(WASM_MODULE)

npm site: $(WASM_MODULE) $(WEB_BUNDLER)
	cd tools/web && node $(if $(filter npm,$@),wasm,site)/build.js $(VERSION)
endif
