# How everything is compiled and linked. Sources are found by folder, never listed.

sources = $(sort $(shell find $(1) -name node_modules -prune -o -name '*.c' -print 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

MAIN := tools/cli/main.c
LIBRARY := $(call sources,sim net)
CORE := $(LIBRARY) $(filter-out $(MAIN) tools/clients/%,$(call sources,levels server tools))
TESTS := $(filter-out tests/bench/% tests/determinism/% tests/engines/% tests/fuzz/%,$(call sources,tests))
include levels/stock/embed.mk

# The groups of packages that this run needs. The client library alone needs fewer.
ifeq ($(MAKECMDGOALS),library)
NEEDED := library $(if $(filter no,$(ENET)),,enet)
else
NEEDED := build
endif

# Asked for on first use, which is after the packages have been checked.
MODULE_CFLAGS = $(eval MODULE_CFLAGS := $(patsubst -I%,-isystem %, \
                    $(shell $(PACKAGES) cflags $(NEEDED))))$(MODULE_CFLAGS)
LIBS = -Wl,--as-needed $(shell $(PACKAGES) libs $(1)) -lm -pthread $(LDLIBS)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2 -Wundef
ON_X86 := $(filter x86_64% i%86,$(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null))))

# What any tool needs in order to parse the source file $<.
SOURCE_FLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -D_FILE_OFFSET_BITS=64 -I. -Inet/include \
               -Iserver/include $(MODULE_CFLAGS) $(CPPFLAGS) $(if $(ON_X86),$(if $(filter %_avx2.c,$<),-mavx2))
CODE_FLAGS := -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections -pthread

OBJCOPY ?= objcopy
SONAME := libtruewake.so.0
WITHOUT_ENET := $(BUILD)/without-enet

# V=1 shows whole commands in place of one word each.
step = $(if $(V),,@printf '  %-5s %s\n' $(1) $(or $(2),$@);) mkdir -p $(@D) &&

.PHONY: need-build need-test always
need-build:
	@$(PACKAGES) check $(NEEDED)
need-test:
	@$(PACKAGES) check test

# Touched only when the settings differ from the last build's, which is then done again.
SETTINGS := $(subst ',,$(CC) $(CPPFLAGS) $(CODE_FLAGS) $(CFLAGS) $(LDFLAGS) $(LDLIBS))
$(BUILD)/settings: always | need-build
	@mkdir -p $(@D) && echo '$(SETTINGS)' | cmp -s - $@ || echo '$(SETTINGS)' >$@

$(BUILD)/obj/%.o: %.c $(BUILD)/settings
	$(call step,CC,$<) $(CC) $(SOURCE_FLAGS) $(CODE_FLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(call objects,$(TESTS)): | need-test

$(BUILD)/truewake: $(call objects,$(MAIN) $(CORE))
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call LIBS,build)

$(BUILD)/truewake-tests: $(call objects,$(TESTS) $(CORE))
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call LIBS,build test)

$(BUILD)/$(SONAME) $(BUILD)/obj/libtruewake.o: $(call objects,$(LIBRARY))

$(BUILD)/$(SONAME) $(WITHOUT_ENET)/$(SONAME):
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -o $@ $^ \
	    -Wl,--gc-sections $(call LIBS,$(NEEDED))

%/libtruewake.so: %/$(SONAME)
	@ln -sf $(SONAME) $@

# An archive ignores visibility. So its objects become one, in which every name but the TW_API ones
# is local and cannot clash with a game's own.
$(BUILD)/obj/libtruewake.o $(WITHOUT_ENET)/obj/libtruewake.o:
	$(call step,LINK) $(CC) -r -nostdlib -o $@ $^ && $(OBJCOPY) --localize-hidden $@

%/libtruewake.a: %/obj/libtruewake.o
	$(call step,AR) rm -f $@ && $(AR) rcs $@ $<

-include $(shell find $(BUILD)/obj $(BUILD)/lint -name '*.d' 2>/dev/null)
