# The libFuzzer targets: one for each C file in tests/fuzz/.

FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SETTINGS = BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE_CFLAGS) -fsanitize=fuzzer-no-link'
FUZZED := $(call sources,sim levels net server tests/fuzz/support) $(STOCK_SOURCE) \
          $(addprefix tools/cli/,config.c options.c) \
          $(addprefix tools/testbed/,audit.c random_helm.c simulated_link.c testbed.c)

# Tracing comparisons helps to get through a parser, and only slows the arithmetic behind it.
ARITHMETIC := $(addprefix sim/,contact ground hull level number people rope shape water)
ifneq ($(findstring fuzzer,$(CFLAGS)),)
$(call objects,$(call sources,$(ARITHMETIC))): CODE_FLAGS += -fno-sanitize-coverage=trace-cmp
endif

$(FUZZ_TARGETS:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(call objects,tests/fuzz/%.c $(FUZZED))
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -Wl,--wrap=source_read -o $@ $^ \
	    $(call LIBS,build)

.PHONY: $(FUZZ_TARGETS:%=fuzz-%)
$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz-%
	@tests/fuzz/run.sh $(BUILD) $* $(or $(FOR),5)
