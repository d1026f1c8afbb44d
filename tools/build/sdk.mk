# The SDK: the client library for Linux and Windows, with its binding and shaders.

SDK := $(BUILD)/truewake-sdk
WINDOWS := $(BUILD)/windows
MINGW := x86_64-w64-mingw32
SEA := net/include/truewake/sea.glsl
BINDING := $(sort $(shell find tools/clients/csharp -type f))
CLIENT_HEADERS := $(wildcard net/include/truewake/*.h)

# ---- Shaders ----

SHADERS := $(addprefix $(BUILD)/shaders/sea.,glsl hlsl gdshaderinc)
to_glsl :=
to_hlsl := 1s/, for .*/, for HLSL./; s/\<vec\([234]\)\>/float\1/g; s/\<fract(/frac(/g
to_gdshaderinc := 1s/, for .*/, for Godot 4./

$(SHADERS): $(BUILD)/shaders/sea.%: $(SEA) tools/build/sdk.mk
	$(call step,SED) sed '$(to_$*)' $< >$@

# ---- Linux ----

# Debian has ENet only as a shared library, so that goes beside ours.
$(BUILD)/self-contained/libtruewake.so: $(call objects,$(LIBRARY))
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -shared -s -o $@ $^ \
	    -Wl,--gc-sections,--exclude-libs=ALL,-rpath,'$$ORIGIN' \
	    -Wl,-Bstatic -lsodium -lxxhash -lzstd -Wl,-Bdynamic -lenet -lm -pthread
	@cp "$$(ldd $@ | awk '/libenet/ { print $$3 }')" $(@D) 2>/dev/null || test -e $(@D)/libenet.so.7

# ---- Windows ----

$(WINDOWS)/%/debian/copyright:
	$(call step,FETCH,$*) tools/packaging/sdk/fetch-source.sh $* $(WINDOWS)/$*

$(WINDOWS)/libzstd.a: $(WINDOWS)/libzstd/debian/copyright
	$(call step,CC) cd $(@D)/libzstd/lib && $(MINGW)-gcc -O2 -DZSTD_DISABLE_ASM -ffunction-sections \
	    -c common/*.c compress/*.c decompress/*.c && $(MINGW)-ar rcs ../../$(@F) *.o

$(WINDOWS)/libsodium.a: $(WINDOWS)/libsodium/debian/copyright
	$(call step,CC) cd $(@D)/libsodium && { autoreconf -i && ./configure --host=$(MINGW) --disable-shared \
	    CC=$(MINGW)-gcc CFLAGS='-O2 $(UNALIGNED)' && $(MAKE) -C src; } >log 2>&1 || { tail log; exit 1; }
	@cp $(@D)/libsodium/src/libsodium/.libs/$(@F) $@

# On Windows gcc does not align the stack for AVX, though it assumes so.
UNALIGNED := -Wa,-muse-unaligned-vector-move
SERVER_ONLY := $(addprefix net/transport/enet/,batch.c flood.c listener.c) \
               $(addprefix net/record/,archive.c output.c recorder.c storage.c verify.c writer.c)
DLL_SOURCES := $(filter-out $(SERVER_ONLY) $(if $(ENET_SOURCE),,net/transport/enet/%),$(LIBRARY))
DLL_BUILD := $(WINDOWS)/$(if $(ENET_SOURCE),with,without)-enet
DLL_WARNINGS := $(WARNINGS) -Wno-float-conversion # mingw's isnan sets that off.
DLL_FLAGS = -std=c11 -O2 $(UNALIGNED) -D_POSIX_C_SOURCE=200809L -D_FILE_OFFSET_BITS=64 \
            -DTW_BUILDING_LIBRARY -DXXH_INLINE_ALL= -DSODIUM_STATIC -I. -Inet/include \
            $(addprefix -isystem ,$(CHECKS)/include $(WINDOWS)/libzstd/lib $(WINDOWS)/libsodium/src/libsodium/include) \
            $(if $(ENET_SOURCE),-isystem $(ENET_SOURCE)/include,-DTRUEWAKE_NO_ENET)

$(DLL_BUILD)/%.o: %.c | $(WINDOWS)/libzstd.a $(WINDOWS)/libsodium.a $(CHECKS)/include/xxhash.h
	@$(if $(ENET_SOURCE),test -e $(ENET_SOURCE)/include/enet/enet.h || \
	    { echo 'ENET_SOURCE: $(ENET_SOURCE) holds no include/enet/enet.h' >&2; exit 1; })
	$(call step,MINGW,$<) $(MINGW)-gcc $(DLL_FLAGS) $(if $(filter %_avx2.c,$<),-mavx2) $(DLL_WARNINGS) -MMD -MP -c -o $@ $<

$(DLL_BUILD)/truewake.dll: $(DLL_SOURCES:%.c=$(DLL_BUILD)/%.o)
	$(call step,LINK) $(MINGW)-gcc -O2 -shared -static -s -o $@ $^ -Wl,--out-implib,$(@:.dll=.lib) \
	    $(if $(ENET_SOURCE),-I$(ENET_SOURCE)/include $(ENET_SOURCE)/*.c -lws2_32 -lwinmm -pthread) \
	    -L$(WINDOWS) -lzstd -lsodium -lssp

-include $(shell find $(DLL_BUILD) -name '*.d' 2>/dev/null)

# ---- The archive ----

NOTICES := libenet-dev libsodium-dev libxxhash-dev libzstd-dev mingw-w64-x86-64-dev gcc-mingw-w64-base

$(SDK).zip: $(BUILD)/self-contained/libtruewake.so $(DLL_BUILD)/truewake.dll $(SHADERS) always
	@rm -rf $(SDK) $@
	@install -D -m 644 -t $(SDK)/include/truewake $(CLIENT_HEADERS)
	@install -D -m 644 -t $(SDK)/shaders $(SHADERS)
	@install -D -m 644 -t $(SDK)/linux $(BUILD)/self-contained/*
	@install -D -m 644 -t $(SDK)/windows $(DLL_BUILD)/truewake.dll $(DLL_BUILD)/truewake.lib
	@cp -r tools/clients/csharp docs $(SDK)
	@for package in $(NOTICES); do \
	    install -D -m 644 /usr/share/doc/$$package/copyright $(SDK)/licences/$${package%-dev}.txt || exit; \
	done
	$(call step,ZIP) cd $(@D) && zip -qr $(@F) $(notdir $(SDK))
