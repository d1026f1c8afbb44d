# Truewake. `make help` lists the targets; docs/building.md explains them.

BUILD ?= build
CFLAGS ?= -O2 -g
SANITIZE_CFLAGS := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined \
                   -fno-sanitize-recover=all -DTRUEWAKE_ASSERTS

# Use every core, unless -j says otherwise or `clean` could race with a build.
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory

PACKAGES := tools/build/packages.sh

.PHONY: all library run web npm install dist deb sdk clean help
.PHONY: test sanitize examples web-test fuzz soak determinism engines abi deploy-test endure restarts
.PHONY: coverage goldens bench jolt lint format
.DELETE_ON_ERROR:

all: $(BUILD)/truewake $(BUILD)/libtruewake.so $(BUILD)/libtruewake.a ## Build the command and the client library; installs nothing

library: ## Build only the client library, which needs fewer packages; ENET=no leaves ENet out

web: ## Build the browser client, which the server then serves
	@$(PACKAGES) install build wasm web
	@$(MAKE) $(BUILD)/web/index.html

npm: ## Pack the client as a JavaScript module, for any renderer
	@$(PACKAGES) install build wasm web
	@$(MAKE) web-pack

run: ## Serve the cove with bots, and give a link to sail there; ARGS='--port 0' adds options
	@$(PACKAGES) install build
	@$(MAKE) $(BUILD)/truewake
	@$(MAKE) web || echo 'The browser client could not be built. The server runs without it.' >&2
	@$(BUILD)/truewake serve cove --bots 9 $(ARGS)

test: ## Run the tests; ONLY='record|serve' picks some by name
	@$(PACKAGES) install build test
	@$(MAKE) all $(BUILD)/truewake-tests $(WITHOUT_ENET)/libtruewake.so
	@tools/build/run-tests.sh $(BUILD) '$(ONLY)'

sanitize: ## Run the tests under AddressSanitizer and UBSan; takes ONLY too
	@$(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE_CFLAGS)'

coverage: ## Run the tests, and list the lines that they miss in build/coverage/index.html
	@$(PACKAGES) install coverage
	@mkdir -p $(BUILD)/coverage && find $(BUILD)/coverage -name '*.gcda' -delete
	@$(MAKE) test BUILD=$(BUILD)/coverage CFLAGS='-O1 -g --coverage' LDFLAGS=-Wl,--exclude-libs,libgcov.a
	@lcov --quiet --capture --directory $(BUILD)/coverage/obj --exclude '/usr/*' --exclude '*/tests/*' \
	    --output-file $(BUILD)/coverage/lines.info
	@genhtml --output-directory $(BUILD)/coverage $(BUILD)/coverage/lines.info | tail -n 3

examples: ## Run the Python and LÖVE clients against a real server
	@$(PACKAGES) install build examples
	@$(MAKE) --output-sync examples-all

web-test: ## Drive the browser client in headless Chromium; ONLY=replay picks a suite
	@$(PACKAGES) install build test wasm web browser
	@$(MAKE) web-test-all

fuzz: ## Fuzz each parser briefly; ON='level client' picks some, and FOR=600 sets the seconds
	@$(PACKAGES) install build fuzz
	@$(MAKE) --keep-going $(FUZZ_SETTINGS) $(addprefix fuzz-,$(or $(ON),$(FUZZ_TARGETS)))

soak: $(BUILD)/truewake ## Play a fixed set of seeds on a faulty simulated network; takes ARGS too
	@$< soak $(or $(ARGS),--seed 100 --runs 60)

determinism: ## Replay the golden recordings on every platform; ON='s390x wasm32' picks some
	@$(PACKAGES) install build wasm determinism
	@$(MAKE) --keep-going --output-sync $(addprefix determinism-,$(or $(ON),$(PLATFORMS)))

goldens: $(BUILD)/truewake $(BUILD)/truewake-tests ## Pin the golden files afresh, after a change to unreleased physics
	@tests/golden/pin.sh $(BUILD)

sdk: ## Pack the client library for Linux and Windows, with its C# binding; takes ENET_SOURCE=FOLDER
	@$(PACKAGES) install build sdk
	@$(MAKE) $(SDK).zip

engines: ## Test the C# binding under Mono; ON='dotnet sdk' tests it under .NET, and the SDK under Wine
	@$(PACKAGES) install build $(or $(ON),mono) $(if $(filter sdk,$(ON)),wine)
	@$(MAKE) $(addprefix engines-,$(or $(ON),mono))

bench: $(BUILD)/truewake-bench ## Run the benchmarks; takes ARGS too
	@$(if $(HAVE_JOLT),,echo 'No Jolt in $(JOLT), so it is skipped: `make jolt` fetches it.' >&2)
	@$< $(ARGS)

jolt: ## Fetch Jolt Physics from conda-forge with micromamba, for `bench` to compare with
	@$(PACKAGES) install jolt
	@$(if $(HAVE_JOLT),,micromamba create --quiet --yes --prefix $(JOLT) -c conda-forge jolt-physics=5.5)

install: ## Install under PREFIX, /usr/local by default; takes DESTDIR and LIBDIR too

dist: ## Pack the last commit as a source archive

deb: web ## Build a Debian package, with the browser client and a systemd service
	@$(PACKAGES) install build deb
	@$(MAKE) deb-all

abi: ## Fail if the libraries break their recorded ABI; ARGS=record records it afresh
	@$(PACKAGES) install build abi
	@$(MAKE) all
	@tests/abi/check.sh $(BUILD) $(ARGS)

deploy-test: ## Check installing, metrics, Agones and Nomad; ON='install nomad' picks some
	@$(PACKAGES) install build deploy
	@$(MAKE) all
	@$(MAKE) --keep-going --output-sync $(addprefix deploy-,$(or $(ON),$(DEPLOY_CHECKS)))

endure: $(BUILD)/truewake ## Have 200 bots join and drop for 20 minutes; takes ARGS too
	@python3 tests/deploy/endure.py $< $(ARGS)

restarts: $(BUILD)/truewake ## Have 16 bots play through 30 restarts of their server; takes ARGS too
	@python3 tests/deploy/restarts.py $< $(ARGS)

lint: ## Check layout, warnings and static analysis; FILES='net/record' picks files or folders
	@$(PACKAGES) install build test lint $(if $(LINT_WEB),wasm web)
	@$(MAKE) --keep-going --output-sync lint-all

format: format-web ## Lay out the code as `lint` wants it; takes FILES too
	@clang-format -i $(LINT_C) $(LINT_H) $(LINT_CPP) </dev/null

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-11s %s\n", $$1, $$2 }' Makefile

include tools/build/compile.mk
include tools/build/library.mk
include tools/build/server.mk
include tools/build/lint.mk
include tools/build/bench.mk
include tools/build/determinism.mk
include tools/build/sdk.mk
include tools/build/engines.mk
include tools/build/examples.mk
include tools/build/fuzz.mk
include tools/build/web.mk
include tools/build/install.mk
include tools/build/deploy.mk
