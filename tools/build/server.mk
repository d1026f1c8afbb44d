# The server library. It holds the client library too, so that a game links only one of them.

SERVER_SONAME := libtruewake-server.so.0
SERVER_LIBRARY := $(LIBRARY) $(STOCK_SOURCE) $(filter-out levels/import/%,$(call sources,levels server))

all: $(BUILD)/libtruewake-server.so $(BUILD)/libtruewake-server.a

$(BUILD)/$(SERVER_SONAME): $(call objects,$(SERVER_LIBRARY))
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SERVER_SONAME) -o $@ $^ \
	    -Wl,--gc-sections $(call LIBS,build)

$(BUILD)/libtruewake-server.so: $(BUILD)/$(SERVER_SONAME)
	@ln -sf $(SERVER_SONAME) $@

# As for the client's archive, every name but the TW_API ones is made local.
$(BUILD)/libtruewake-server.a: $(call objects,$(SERVER_LIBRARY))
	$(call step,AR) $(CC) -r -nostdlib -o $(BUILD)/obj/libtruewake-server.o $^ && \
	    $(OBJCOPY) --localize-hidden $(BUILD)/obj/libtruewake-server.o && \
	    rm -f $@ && $(AR) rcs $@ $(BUILD)/obj/libtruewake-server.o
