# Compiles the stock classes and levels into the program, as the table `stock_files`.

# A class's place in this list is part of every hash, so add new ones at the end.
STOCK_CLASSES := dinghy skiff launch speedboat ship galleon amphibian sloop
STOCK_FILES := $(STOCK_CLASSES:%=levels/stock/classes/%.json) \
               $(sort $(wildcard $(addprefix levels/stock/levels/*.,json lua png)))
STOCK_SOURCE := $(BUILD)/stock_files.c

CORE += $(STOCK_SOURCE)

$(STOCK_SOURCE): $(STOCK_FILES) levels/stock/embed.sh levels/stock/embed.mk
	$(call step,EMBED) levels/stock/embed.sh levels/stock $(STOCK_FILES:levels/stock/%=%) >$@
