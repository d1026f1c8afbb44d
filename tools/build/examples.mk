# The example clients, each against a real server.

.PHONY: examples-all examples-python examples-love
examples-all: examples-python examples-love

# Debian installs python3-enet for its own Python, which need not be the first on PATH.
examples-python: $(BUILD)/truewake
	@TRUEWAKE=$< PYTHONPATH=tools/examples/python /usr/bin/python3 -B tests/examples/plain_client.py

examples-love: $(BUILD)/truewake $(BUILD)/libtruewake.so
	@tests/examples/love/check.sh $(BUILD)
