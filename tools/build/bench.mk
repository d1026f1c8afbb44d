# The benchmark with its guests: the twin, and Jolt Physics if JOLT is a prefix that holds it.

JOLT ?= $(abspath build/jolt)
HAVE_JOLT := $(wildcard $(JOLT)/lib/libJolt.so)

BENCH := $(filter-out $(if $(HAVE_JOLT),,tests/bench/jolt_runner.c),$(call sources,tests/bench tests/twin))

# These must match the flags with which conda-forge built the library.
JOLT_FLAGS := -std=c++17 -I. -isystem $(JOLT)/include -DNDEBUG -fno-rtti -ffp-contract=off \
              -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c \
              $(addprefix -DJPH_,SHARED_LIBRARY CROSS_PLATFORM_DETERMINISTIC OBJECT_STREAM) \
              $(addprefix -DJPH_USE_,AVX2 AVX SSE4_1 SSE4_2 LZCNT TZCNT F16C)

$(BUILD)/truewake-bench: $(call objects,$(BENCH) $(CORE))
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call LIBS,build) $(JOLT_LIBS)

ifneq ($(HAVE_JOLT),)
JOLT_LIBS := -L$(JOLT)/lib -Wl,-rpath,$(JOLT)/lib -lJolt -lstdc++
$(BUILD)/truewake-bench: $(BUILD)/obj/tests/bench/jolt.o
$(BUILD)/obj/tests/bench/main.o: $(BUILD)/obj/tests/bench/jolt.o
$(BUILD)/obj/tests/bench/main.o: private CODE_FLAGS += -DBENCH_WITH_JOLT

$(BUILD)/obj/tests/bench/jolt.o: tests/bench/jolt.cpp tests/bench/jolt.h
	$(call step,CXX,$<) $(CXX) $(JOLT_FLAGS) -Wall -Wextra -O2 -c -o $@ $<

lint-all: $(patsubst %.cpp,$(BUILD)/lint/%.ok,$(LINT_CPP))
$(BUILD)/lint/%.ok: %.cpp .clang-tidy tests/.clang-tidy
	$(call step,LINT,$<) clang-tidy --quiet $< -- $(JOLT_FLAGS) -fno-caret-diagnostics
	@touch $@
endif
