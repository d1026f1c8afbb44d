# The browser client: the C core as WebAssembly, the module that wraps it, and the page.

WEB := tools/clients/web
NPM_BIN := $(WEB)/node_modules/.bin
NPM_READY := $(WEB)/node_modules/.package-lock.json
WASM := $(BUILD)/wasm
WEB_ABI := $(WEB)/module/abi.ts
web_files = $(shell find $(1) -type f) $(WEB)/bundle.js $(WEB_ABI) $(NPM_READY) net/include/truewake/sea.glsl

$(NPM_READY): $(WEB)/package-lock.json
	$(call step,NPM,$(WEB)) cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null
	@touch $@

# ---- WebAssembly ----

# The client library, less what needs sockets, threads, files or libsodium.
WASM_SOURCES := $(call sources,$(WEB)/wasm) $(filter-out net/transport/enet/% net/crypto/% net/library/offline/system.c \
    $(addprefix net/record/,archive.c files.c output.c recorder.c storage.c writer.c),$(LIBRARY))
WASM_HEADERS := $(CHECKS)/include/xxhash.h $(WASM)/include/zstd.h
WASM_CC = clang --target=wasm32-wasi $(PORTABLE_FLAGS) -isystem $(WASM)/include -Inet/include \
          -DTRUEWAKE_NO_ENET -O2 -fvisibility=hidden

$(WASM)/include/zstd.h:
	@mkdir -p $(@D) && cp "$$(pkg-config --variable=includedir libzstd)"/zstd*.h $(@D)

$(WASM)/obj/%.o: %.c tools/build/web.mk | $(WASM_HEADERS)
	$(call step,WASM,$<) $(WASM_CC) -MMD -MP -c -o $@ $<

$(WASM)/truewake.wasm: $(WASM_SOURCES:%.c=$(WASM)/obj/%.o) $(WEB)/wasm/imports.txt
	$(call step,LINK) clang --target=wasm32-wasi -mexec-model=reactor -o $@ $(filter %.o,$^) $(wasm32_LDFLAGS) \
	    -Wl,--stack-first,--strip-all,--export-dynamic,--export=malloc,--export=free \
	    -Wl,--allow-undefined-file=$(WEB)/wasm/imports.txt

$(WEB_ABI): $(WEB)/wasm/bind.js $(WEB)/wasm/extras.h $(wildcard net/include/truewake/*.h)
	$(call step,BIND) clang -Inet/include -fsyntax-only -Xclang -ast-dump=json $(WEB)/wasm/extras.h | node $< >$@

-include $(shell find $(WASM)/obj -name '*.d' 2>/dev/null)

# ---- The page, which the server finds beside itself, and the package ----

$(BUILD)/web/index.html: $(WASM)/truewake.wasm $(call web_files,$(WEB)/module $(WEB)/page)
	$(call step,WEB) node $(WEB)/bundle.js page $(@D) && cp $< $(@D) && \
	    gzip -9kfn $(@D)/main.js $(@D)/truewake.wasm && touch $@

$(BUILD)/npm/truewake.js: $(WASM)/truewake.wasm $(call web_files,$(WEB)/module)
	$(call step,WEB) node $(WEB)/bundle.js module $(@D) && node $(WEB)/bundle.js node $(@D) && \
	    cp $< $(WEB)/module/package.json $(WEB)/module/README.md $(@D) && \
	    for bundled in fzstd ws; do cp $(WEB)/node_modules/$$bundled/LICENSE $(@D)/LICENSE.$$bundled || exit; done && \
	    $(NPM_BIN)/tsc -p $(WEB)/module --outDir $(@D)/types

# ---- Checks ----

.PHONY: web-pack web-test-all lint-web format-web
web-pack: $(BUILD)/npm/truewake.js
	@cd $(<D) && npm pack --loglevel=error --pack-destination .. | sed 's|^|$(BUILD)/|'

web-test-all: $(BUILD)/truewake $(BUILD)/web/index.html web-pack
	@rm -rf $(BUILD)/web-tests && for what in tests gauge; do node $(WEB)/bundle.js $$what $(BUILD)/web-tests; done
	@for suite in $(BUILD)/web-tests/$(ONLY)*.cjs; do \
	    BUILD=$(BUILD) NODE_PATH=$(WEB)/node_modules timeout 600 node --enable-source-maps \
	        --test-reporter=spec $$suite || exit; \
	done

LINT_WEB := $(filter-out $(WEB_ABI),$(filter %.ts %.js %.mjs %.css,$(LINT_FILES)))
BIOME = $(NPM_BIN)/biome check --error-on-warnings $(LINT_WEB)

lint-all: lint-web
lint-web: $(if $(LINT_WEB),$(NPM_READY) $(WEB_ABI))
	@$(if $(LINT_WEB),$(BIOME) && $(NPM_BIN)/tsc -p $(WEB))

format-web: $(if $(LINT_WEB),$(NPM_READY))
	@$(if $(LINT_WEB),$(BIOME) --write)
