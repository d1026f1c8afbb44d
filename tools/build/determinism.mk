# The golden recordings: the platforms on which they must replay.

GOLDENS = $(wildcard tests/golden/physics-*/*.twr)
PORTABLE := $(call sources,sim tests/determinism) \
            $(addprefix net/record/,buffer.c chunk.c disk.c entry.c files.c names.c notes.c reader.c replay.c)
PORTABLE_HEADERS := $(shell find sim net/record tests/determinism -name '*.h')
CHECKS := $(BUILD)/determinism

# For each platform: its compiler, what runs its programs, and its builds of the hull kernel.
HOST_PATHS = scalar $(if $(ON_X86),avx2)
HOST_RUNNER = $(if $(ON_X86),$(if $(shell grep -w -m 1 avx2 /proc/cpuinfo),,qemu-x86_64 -cpu max))
define platform
PLATFORMS += $(1)
$(1)_CC := $(2)
$(1)_RUNNER = $(3)
$(1)_PATHS = $(4)
endef
$(eval $(call platform,gcc-O3,gcc -O3,$$(HOST_RUNNER),$$(HOST_PATHS)))
$(eval $(call platform,clang-O3,clang -O3,$$(HOST_RUNNER),$$(HOST_PATHS)))
$(eval $(call platform,i686,i686-linux-gnu-gcc -O2 -static,qemu-i386 -cpu max,scalar avx2))
$(eval $(call platform,aarch64,aarch64-linux-gnu-gcc -O2 -static,qemu-aarch64,scalar))
$(eval $(call platform,s390x,s390x-linux-gnu-gcc -O2 -static,qemu-s390x,scalar))
$(eval $(call platform,wasm32,clang --target=wasm32-wasi -O2,node --no-warnings \
    --experimental-wasi-unstable-preview1 tests/determinism/wasi.mjs,scalar))
$(eval $(call platform,gcc-O0,gcc -O0,$$(HOST_RUNNER),$$(HOST_PATHS)))
$(eval $(call platform,clang-O0,clang -O0,$$(HOST_RUNNER),$$(HOST_PATHS)))
wasm32_LDFLAGS := -Wl,-z,stack-size=1048576

# xxHash is compiled in from its header, which is the only one of the host's that a platform sees.
PORTABLE_FLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -DXXH_INLINE_ALL= -I. -isystem $(CHECKS)/include
$(CHECKS)/include/xxhash.h:
	@mkdir -p $(@D) && cp "$$(pkg-config --variable=includedir libxxhash)/xxhash.h" $@

$(CHECKS)/%/check: $(PORTABLE) $(PORTABLE_HEADERS) $(CHECKS)/include/xxhash.h tools/build/determinism.mk
	$(call step,CC) $($*_CC) $(PORTABLE_FLAGS) $(if $(filter avx2,$($*_PATHS)),-mavx2) \
	    -c -o $(@D)/avx2.o $(filter %_avx2.c,$(PORTABLE)) && \
	    $($*_CC) $(PORTABLE_FLAGS) $($*_LDFLAGS) -o $@ $(filter-out %_avx2.c,$(PORTABLE)) $(@D)/avx2.o

.PHONY: $(PLATFORMS:%=determinism-%)
$(PLATFORMS:%=determinism-%): determinism-%: $(CHECKS)/%/check
	@for path in $($*_PATHS); do \
	    printf '%-9s ' $* && $($*_RUNNER) $< $$path $(GOLDENS) || exit; \
	done
