# The checks of installing, of metrics and of fleets, with the programs that they need.

GUESTS ?= $(BUILD)/guests
NOMAD ?= $(GUESTS)/nomad/bin/nomad
PROMTOOL ?= $(GUESTS)/prometheus/usr/bin/promtool

$(GUESTS)/nomad/bin/nomad:
	@micromamba create --quiet --yes --prefix $(abspath $(GUESTS)/nomad) -c conda-forge nomad

# It is unpacked, because installing that package would start a Prometheus.
$(GUESTS)/prometheus/usr/bin/promtool:
	@mkdir -p $(GUESTS) && cd $(GUESTS) && apt-get -qq download prometheus && \
	    dpkg-deb --extract prometheus_*.deb prometheus && rm prometheus_*.deb

DEPLOY_CHECKS := install metrics agones nomad
.PHONY: $(DEPLOY_CHECKS:%=deploy-%)

# The page is removed first, since the package must not count on an earlier `make web`.
deploy-install:
	@rm -rf $(BUILD)/web
	@package=$$($(MAKE) -s deb | tail -n 1) && tests/deploy/install.sh "$$package"

deploy-metrics: $(PROMTOOL)
	@tests/deploy/metrics.sh $< $(BUILD)/truewake

deploy-agones:
	@/usr/bin/python3 tests/deploy/agones.py $(BUILD)/truewake

deploy-nomad: $(NOMAD)
	@tests/deploy/nomad.sh $< $(BUILD)/truewake
