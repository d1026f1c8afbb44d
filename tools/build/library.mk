# The client library alone, and its variant for a game that brings its own transport.

DIALER := net/library/dialer.c

library: $(addprefix $(if $(filter no,$(ENET)),$(WITHOUT_ENET),$(BUILD))/,libtruewake.so libtruewake.a)

# Only the dialer knows of ENet, so all other objects are shared with the usual build.
$(BUILD)/obj/without-enet/dialer.o: $(DIALER) $(BUILD)/settings
	$(call step,CC,$<) $(CC) $(SOURCE_FLAGS) -DTRUEWAKE_NO_ENET $(CODE_FLAGS) $(WARNINGS) $(CFLAGS) \
	    -MMD -MP -c -o $@ $<

$(WITHOUT_ENET)/$(SONAME) $(WITHOUT_ENET)/obj/libtruewake.o: $(BUILD)/obj/without-enet/dialer.o \
    $(call objects,$(filter-out net/transport/enet/% $(DIALER),$(LIBRARY)))
