# Truewake. `make help` lists the targets.

BUILD ?= build
CFLAGS ?= -O2 -g

PACKAGES := libenet libxxhash libcjson libuv libpng libzstd
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2 -Wundef
ALL_CFLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -I. -Inet/include -fPIC -fvisibility=hidden \
             $(WARNINGS) $(shell pkg-config --cflags $(PACKAGES)) $(CFLAGS)
LIBS = $(shell pkg-config --libs $(PACKAGES)) -lm -pthread

sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

MAIN := tools/cli/main.c
CORE := $(filter-out $(MAIN),$(call sources,sim levels net server tools))
TESTS := $(filter-out tests/bench/%,$(call sources,tests))

.PHONY: all test clean
all: $(BUILD)/truewake

$(BUILD)/truewake: $(call objects,$(MAIN) $(CORE))
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/truewake-tests: $(call objects,$(TESTS) $(CORE))
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcriterion

$(BUILD)/obj/%_avx2.o: ALL_CFLAGS += $(if $(filter x86_64%,$(shell $(CC) -dumpmachine)),-mavx2)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

test: $(BUILD)/truewake $(BUILD)/truewake-tests
	TRUEWAKE=$(BUILD)/truewake timeout 600 $(BUILD)/truewake-tests --timeout 120

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
