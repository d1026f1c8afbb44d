# Installing, the source archive and the Debian package.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
VERSION = $(shell sed -n 's/^\#define TRUEWAKE_VERSION "\(.*\)"/\1/p' $(MAIN))

INSTALLED_LIBRARIES := truewake truewake-server
PRIVATE_LIBS_truewake := library enet
PRIVATE_LIBS_truewake-server := build
SUMMARY_truewake := Joins, predicts and replays matches of Truewake
SUMMARY_truewake-server := Embeds a served match of Truewake, and holds the client library too

PUBLIC_HEADERS := $(wildcard net/include/truewake/* server/include/truewake/*)
TO_SHARE = $(DESTDIR)$(PREFIX)/share
TO_LIB = $(DESTDIR)$(LIBDIR)

# The folder $(1) without its Python, as $(2), readable by all whatever the umask.
install_tree = (cd $(1) && find . -type f ! -name '*.py') | while read -r file; do \
                   install -D -m 644 "$(1)/$$file" "$(2)/$$file" || exit; done

.PHONY: install-command $(INSTALLED_LIBRARIES:%=install-lib%)
install: install-command $(INSTALLED_LIBRARIES:%=install-lib%)

# `make web install` runs its goals side by side, so this one must wait for the page.
install-command: $(BUILD)/truewake | $(filter web,$(MAKECMDGOALS))
	@install -D -m 755 $< "$(DESTDIR)$(PREFIX)/bin/truewake"
	@install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include/truewake" $(PUBLIC_HEADERS)
	@$< manual | install -D -m 644 /dev/stdin "$(TO_SHARE)/man/man1/truewake.1"
	@$< completion | install -D -m 644 /dev/stdin "$(TO_SHARE)/bash-completion/completions/truewake"
	@$(call install_tree,levels/stock/levels,$(TO_SHARE)/truewake/levels)
	@$(call install_tree,levels/stock/classes,$(TO_SHARE)/truewake/classes)
	@$(call install_tree,docs,$(TO_SHARE)/doc/truewake)
	@if [ -f $(BUILD)/web/index.html ]; then $(call install_tree,$(BUILD)/web,$(TO_SHARE)/truewake/web); \
	else echo 'The browser client is left out. To have it, run `make web` first.' >&2; fi
	@echo 'Installed in $(DESTDIR)$(PREFIX).'

$(INSTALLED_LIBRARIES:%=install-lib%): install-lib%: $(BUILD)/lib%.so $(BUILD)/lib%.a
	@install -D -m 644 -t "$(TO_LIB)" $<.0 $(BUILD)/lib$*.a
	@ln -sf lib$*.so.0 "$(TO_LIB)/lib$*.so"
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' 'includedir=$${prefix}/include' '' \
	    'Name: $*' 'Description: $(SUMMARY_$*)' 'Version: $(VERSION)' \
	    'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -l$*' \
	    'Libs.private: $(filter-out -lcairo -lexpat,$(call LIBS,$(PRIVATE_LIBS_$*)))' | \
	    install -D -m 644 /dev/stdin "$(TO_LIB)/pkgconfig/$*.pc"

dist:
	@mkdir -p $(BUILD)
	@git archive --prefix=truewake-$(VERSION)/ -o $(BUILD)/truewake-$(VERSION).tar.gz HEAD
	@echo $(BUILD)/truewake-$(VERSION).tar.gz

.PHONY: deb-all
deb-all:
	@rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) >/dev/null
	@tools/packaging/debian/pack.sh $(BUILD)/deb/root $(VERSION) $(BUILD)
