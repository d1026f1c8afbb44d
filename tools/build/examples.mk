# The example clients, each against a real server.

EXAMPLES := $(addprefix examples-,love-cove love-offing python manual embed no-socket shader)
SERVING := tests/examples/serve.sh $(BUILD)

.PHONY: examples-all $(EXAMPLES)
examples-all: $(EXAMPLES)

# The game draws in software, with no display, and leaves a screenshot.
examples-love-cove examples-love-offing: examples-love-%: $(BUILD)/truewake $(BUILD)/libtruewake.so
	@TRUEWAKE_LIBRARY=$(BUILD)/libtruewake.so SDL_VIDEODRIVER=offscreen LIBGL_ALWAYS_SOFTWARE=1 \
	    $(SERVING) $* love tests/examples/love $(BUILD)/love-$*.png

# Debian installs python3-enet for its own Python, which need not be the first on PATH.
examples-python: $(BUILD)/truewake
	@TRUEWAKE=$< PYTHONPATH=tools/clients/examples/python /usr/bin/python3 -B tests/examples/plain_client.py

# The first program on a page of the manual, as a reader would copy it.
FROM_MANUAL = $(call step,CC) sed -n '/^```c$$/,/^```$$/ { /^```$$/q; /^```/!p; }' $< | \
    $(CC) $(CFLAGS) -Wall -Werror -Inet/include -Iserver/include -o $@ -x c - -L$(BUILD)

$(BUILD)/circle: docs/client.md $(BUILD)/libtruewake.so
	$(FROM_MANUAL) -ltruewake

$(BUILD)/embed: docs/embedding.md $(BUILD)/libtruewake-server.so
	$(FROM_MANUAL) -ltruewake-server

examples-embed: $(BUILD)/embed $(BUILD)/truewake $(BUILD)/libtruewake-server.a
	@tests/examples/embed.sh $(BUILD)
	@tests/examples/batching.sh $(BUILD)

examples-no-socket: $(BUILD)/truewake $(BUILD)/libtruewake-server.so
	@tests/examples/no_socket.sh $(BUILD)

examples-manual: $(BUILD)/circle $(BUILD)/truewake
	@LD_LIBRARY_PATH=$(BUILD) $(SERVING) offing $< >$<.log
	@grep -q 'at  *[1-9]\.[0-9] m/s' $<.log && tail -n 1 $<.log | grep -x 'the player left'

# The game holds sea.glsl against the simulation. These are the oldest dialects that it is for.
examples-shader: net/include/truewake/sea.glsl
	@for dialect in '120' '300 es\nprecision highp float;'; do \
	    printf "#version $$dialect\n%s\nvoid main() {}\n" "$$(cat $<)" | \
	        glslangValidator --stdin -S frag --quiet || exit; \
	done
