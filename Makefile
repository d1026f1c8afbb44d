# Truewake. `make help` lists the targets; docs/building.md explains them.
# CMake does the building, and scripts do the rest. This file only calls them.

BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
LIBDIR ?= lib
FILES ?= sim platform levels net server tools tests .ci
JOLT ?= build/jolt
ZIG ?= $(BUILD)/guests/zig/bin/zig
SAVES ?= saves/cove

# CMake wants a compiler's cache apart from the compiler.
ifneq ($(filter ccache sccache distcc,$(notdir $(firstword $(CC)))),)
export CMAKE_C_COMPILER_LAUNCHER := $(firstword $(CC))
override CC := $(wordlist 2,$(words $(CC)),$(CC))
endif
export CC CFLAGS
export JOLT_FOUND = $(if $(wildcard $(JOLT)/lib/libJolt.so),$(realpath $(JOLT)))

# Targets run one after another, and each uses every core unless -j says otherwise.
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(patsubst -j%,%,$(filter -j%,$(MAKEFLAGS)))
unexport MAKEFLAGS
.NOTPARALLEL:
.PHONY: $(shell sed -n 's/^\([a-z-]*\):.*/\1/p' Makefile) $(BUILD)/truewake

PACKAGES := tools/build/packages.sh
EACH := tools/build/each.sh
CMAKE := tools/build/build.sh .
PRODUCT_OPTIONS = '-DCMAKE_INSTALL_PREFIX=$(PREFIX)' '-DCMAKE_INSTALL_LIBDIR:PATH=$(LIBDIR)'
PRODUCT = $(CMAKE) $(BUILD) $(PRODUCT_OPTIONS)
WEB = $(PACKAGES) install build wasm web && tools/clients/web/build.sh $(BUILD)
IMPORTERS_IF_WANTED := $(if $(filter importers,$(MAKECMDGOALS))$(wildcard $(BUILD)/truewake-importers),importers)
VERSION = $(shell sed -n 's/^.define TRUEWAKE_VERSION "\(.*\)"/\1/p' tools/cli/main.c)
SANITIZE := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all \
            -DSIM_CHECK_OVERFLOW

# Builds the tests, and all that they run, with assertions, in the folder $(1).
build_tests = $(CMAKE) $(1) -DTRUEWAKE_ASSERTS=ON -DTRUEWAKE_TESTS=ON truewake-tests
run_tests = $(call build_tests,$(1)) && tools/build/run-tests.sh $(1) '$(ONLY)'

# ---- The product ----

all: ## Build the command and the libraries; installs nothing
	@$(PACKAGES) check build && $(PRODUCT)

$(BUILD)/truewake:
	@$(PACKAGES) check build && $(PRODUCT) truewake

library: ## Build only the client library, which needs fewer packages; ENET=no leaves ENet out
ifeq ($(ENET),no)
	@$(PACKAGES) check library && $(CMAKE) $(BUILD)/without-enet -DTRUEWAKE_SERVER=OFF -DTRUEWAKE_ENET=OFF
else
	@$(PACKAGES) check library enet && $(PRODUCT) -DTRUEWAKE_SERVER=OFF
endif

importers: ## Build truewake-importers, with which the command imports surveys, coasts and models
	@$(PACKAGES) install build importers && $(PRODUCT) -DTRUEWAKE_IMPORTERS=ON truewake truewake-importers

web: ## Build the browser client, which the server then serves
	@$(WEB) page

npm: ## Pack the client as a JavaScript module, for any renderer
	@$(WEB) npm

run: ## Serve the cove with bots, and keep it in saves/cove; ARGS='--port 0' adds options
	@$(PACKAGES) install build && $(PRODUCT) truewake
	@$(WEB) page || echo 'The browser client could not be built. The server runs without it.' >&2
	@tools/build/serve-cove.sh $(BUILD)/truewake '$(SAVES)' $(ARGS)

install: all $(filter web,$(MAKECMDGOALS)) $(IMPORTERS_IF_WANTED) ## Install under PREFIX, /usr/local by default; takes DESTDIR and LIBDIR too
	@umask 022 && cmake --install $(BUILD) >/dev/null && rm $(BUILD)/install_manifest.txt
	@test -e $(BUILD)/web || echo 'The browser client is left out. To have it, run `make web` first.' >&2
	@echo 'Installed in $(DESTDIR)$(PREFIX).'

dist: ## Pack the last commit as a source archive
	@mkdir -p $(BUILD) && git archive --prefix=truewake-$(VERSION)/ -o $(BUILD)/truewake-$(VERSION).tar.gz HEAD
	@echo $(BUILD)/truewake-$(VERSION).tar.gz

deb: web $(IMPORTERS_IF_WANTED) ## Build a Debian package, with the browser client and a systemd service
	@$(PACKAGES) install build deb && tools/packaging/debian/pack.sh $(BUILD) $(VERSION)

sdk: web ## Pack the libraries for Linux and Windows, truewake.exe and the C# binding; takes WINDOWS_CACHE=FOLDER
	@$(PACKAGES) install build sdk && $(PRODUCT) truewake-shared truewake-server-shared truewake-self-contained
	@tools/packaging/sdk/pack.sh $(BUILD)

godot: ## Build the add-on for Godot and its sample game, in build/godot; ON=linux leaves Windows out
	@$(PACKAGES) install build godot $(if $(filter-out linux,$(or $(ON),windows)),sdk)
	@tools/clients/godot/build.sh $(BUILD) '$(or $(ON),linux windows)' $(PRODUCT_OPTIONS)

# ---- Checks ----

test: ## Run the tests; ONLY='record|serve' picks some by name
	@$(PACKAGES) install build test && $(call run_tests,$(BUILD)/checked)

import-test: ## Run the tests that need truewake-importers; takes ONLY too
	@$(PACKAGES) install build test importers
	@$(CMAKE) $(BUILD)/checked -DTRUEWAKE_ASSERTS=ON -DTRUEWAKE_TESTS=ON -DTRUEWAKE_IMPORTERS=ON truewake-import-tests
	@tools/build/run-tests.sh $(BUILD)/checked/importers '$(ONLY)'

sanitize: ## Run the tests under AddressSanitizer and UBSan; takes ONLY too
	@$(PACKAGES) install build test && CFLAGS='$(SANITIZE)' $(call run_tests,$(BUILD)/sanitize)

coverage: ## Run the tests, and list the lines that they miss in build/coverage/index.html
	@$(PACKAGES) install build test coverage
	@mkdir -p $(BUILD)/coverage && find $(BUILD)/coverage -name '*.gcda' -delete
	@CFLAGS='-O1 -g --coverage' LDFLAGS=-Wl,--exclude-libs,libgcov.a $(call run_tests,$(BUILD)/coverage)
	@lcov --quiet --capture --directory $(BUILD)/coverage --exclude '/usr/*' --exclude '*/tests/*' \
	    --output-file $(BUILD)/coverage/lines.info
	@genhtml --output-directory $(BUILD)/coverage $(BUILD)/coverage/lines.info | tail -n 3

soak: ## Play a fixed set of seeds on a faulty simulated network; takes ARGS too
	@$(PACKAGES) check build && $(CMAKE) $(BUILD)/checked -DTRUEWAKE_ASSERTS=ON truewake
	@$(BUILD)/checked/truewake soak $(or $(ARGS),--seed 100 --runs 60)

FUZZERS = $(or $(ON),$(basename $(notdir $(wildcard tests/fuzz/*.c))))
fuzz: ## Fuzz each parser briefly; ON='level client' picks some, and FOR=600 sets the seconds
	@$(PACKAGES) install build fuzz
	@CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    $(CMAKE) $(BUILD)/fuzz -DTRUEWAKE_ASSERTS=ON -DTRUEWAKE_FUZZ=ON $(FUZZERS:%=fuzz-%)
	@$(EACH) '$(FUZZERS)' tests/fuzz/run.sh $(BUILD)/fuzz $(or $(FOR),5)

determinism: ## Replay the golden recordings on every platform; ON='s390x wasm32' picks some
	@$(PACKAGES) install build wasm determinism
	@$(EACH) '$(or $(ON),gcc-O3 clang-O3 i686 aarch64 s390x wasm32 gcc-O0 clang-O0)' tests/determinism/run.sh $(BUILD)

goldens: ## Pin the golden files afresh, after a change to unreleased physics
	@$(PACKAGES) install build test && $(call build_tests,$(BUILD)/checked)
	@tests/golden/pin.sh $(BUILD)/checked

examples: ## Run the example clients against a real server; ON=python picks one
	@$(PACKAGES) install build examples && $(PRODUCT)
	@$(EACH) '$(or $(ON),love-cove love-offing python manual embed no-socket shader)' tests/examples/run.sh $(BUILD)

web-test: web npm ## Drive the browser client in headless Chromium; ONLY=replay picks a suite
	@$(PACKAGES) install browser test && $(PRODUCT) truewake
	@tests/web/run.sh $(BUILD) '$(ONLY)'

web-bench: web ## Measure a frame of the browser client with 64 boats, beside the first release's
	@$(PACKAGES) install browser release && $(PRODUCT) truewake && tests/release/build.sh $(BUILD)
	@$(MAKE) -sC $(BUILD)/release web BUILD=build CFLAGS=-O1
	@tests/web/run.sh $(BUILD) frame_cost

engines: ## Test the C# binding under Mono; ON=dotnet tests it under .NET
	@$(PACKAGES) install build $(or $(ON),mono) && $(PRODUCT)
	@$(EACH) '$(or $(ON),mono)' tests/engines/run.sh $(BUILD)

godot-test: ## Test the add-on in the real Godot, which it fetches; ON='offline exported' picks suites
	@$(PACKAGES) install build godot godot-test && $(PRODUCT) truewake
	@tools/clients/godot/build.sh $(BUILD) linux $(PRODUCT_OPTIONS) >/dev/null
	@tests/godot/run.sh $(BUILD) prepare
	@$(EACH) '$(or $(ON),dedicated exported scripts surface mistakes offline hosting levels manual)' tests/godot/run.sh $(BUILD)

windows-test: sdk npm ## Run the SDK under Wine, with Linux as its peer; ONLY=hosts picks some checks
	@$(PACKAGES) install wine test && $(PRODUCT) truewake
	@tests/windows/run.sh $(BUILD) '$(ONLY)'

macos: ## Compile the libraries for macOS with conda-forge's zig; ON=aarch64 picks a processor
	@$(PACKAGES) install build sdk macos
	@test -e $(ZIG) || micromamba create --quiet --yes --prefix '$(abspath $(ZIG)/../..)' -c conda-forge zig=0.15
	@ZIG='$(abspath $(ZIG))' $(EACH) '$(or $(ON),aarch64 x86_64)' tests/macos/run.sh $(BUILD)

abi: ## Fail if the libraries break their recorded ABI; ARGS=record records it afresh
	@$(PACKAGES) install build abi && $(PRODUCT)
	@tests/abi/check.sh $(BUILD) $(ARGS)

release-test: npm ## Check that the first release's recordings, rules and programs still work; ON='npm rules' picks some
	@$(PACKAGES) install build examples mono release && $(PRODUCT) && tests/release/build.sh $(BUILD)
	@$(EACH) '$(or $(ON),recordings csharp client love embed python npm rules)' tests/release/run.sh $(BUILD)

deploy-test: ## Check installing, CMake projects, metrics, Agones and Nomad; ON='install nomad' picks some
	@$(PACKAGES) install build deploy && $(PRODUCT)
	@$(EACH) '$(or $(ON),install fetch metrics agones nomad)' tests/deploy/run.sh $(BUILD)

endure: $(BUILD)/truewake ## Have 200 bots join and drop for 20 minutes; takes ARGS too
	@python3 tests/deploy/endure.py $< $(ARGS)

restarts: $(BUILD)/truewake ## Have 16 bots play through 30 restarts of their server; takes ARGS too
	@python3 -B tests/deploy/restarts.py $< $(ARGS)

kills: $(BUILD)/truewake ## Audit the stock game `trade` after each of 200 kills of its server; takes ARGS too
	@python3 -B tests/deploy/kills.py $< $(ARGS)

changes: $(BUILD)/truewake ## Have 64 bots go through 20 changes of level; takes ARGS too
	@python3 tests/deploy/changes.py $< $(ARGS)

bench: ## Run the benchmarks; takes ARGS too
	@$(if $(JOLT_FOUND),,echo 'No Jolt in $(JOLT), so it is skipped: `make jolt` fetches it.' >&2)
	@$(PACKAGES) check build && $(PRODUCT) '-DTRUEWAKE_JOLT=$(JOLT_FOUND)' truewake-bench
	@$(BUILD)/truewake-bench $(ARGS)

jolt: ## Fetch Jolt Physics from conda-forge with micromamba, for `bench` to compare with
	@$(PACKAGES) install jolt
	@$(if $(JOLT_FOUND),,micromamba create --quiet --yes --prefix '$(abspath $(JOLT))' -c conda-forge jolt-physics=5.5)

lint: ## Check layout, warnings and static analysis; FILES='net/record' picks files or folders
	@$(PACKAGES) install build test lint importers && tools/build/lint.sh check $(BUILD) $(FILES)

format: ## Lay out the code as `lint` wants it; takes FILES too
	@tools/build/lint.sh format $(BUILD) $(FILES)

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile
