# The linters. A C file that has passed is checked again only when it or a header of its changes.

FILES ?= sim levels net server tools tests .ci
LINT_FILES := $(sort $(shell find $(FILES) -name node_modules -prune -o -type f -print 2>/dev/null))
LINT_C := $(filter %.c,$(LINT_FILES))
LINT_H := $(filter %.h,$(LINT_FILES))
LINT_CPP := $(filter %.cpp,$(LINT_FILES))
LINT_SCRIPTS := $(filter %.sh .ci/run,$(LINT_FILES))
LINT_PYTHON := $(filter %.py,$(LINT_FILES))
LINT_LUA := $(filter %.lua,$(LINT_FILES))

.PHONY: lint-all lint-layout lint-rules lint-scripts lint-python lint-lua
lint-all: lint-python lint-lua
lint-all: lint-layout lint-rules lint-scripts $(patsubst %.c,$(BUILD)/lint/%.ok,$(LINT_C))
	@ls -d $(FILES) >/dev/null
	@echo 'lint: $(words $(LINT_C) $(LINT_H) $(LINT_SCRIPTS) $(LINT_PYTHON) $(LINT_LUA)) files are clean'

lint-layout:
	@clang-format --dry-run --Werror $(LINT_C) $(LINT_H) $(LINT_CPP) </dev/null

lint-rules:
	@tools/build/check-rules.sh $(LINT_C) $(LINT_H)

lint-scripts:
	@$(if $(LINT_SCRIPTS),shellcheck $(LINT_SCRIPTS))

TYPED_PYTHON := $(filter-out tests/%,$(LINT_PYTHON))
lint-python:
	@$(if $(LINT_PYTHON),flake8 --max-line-length 100 $(LINT_PYTHON))
	@$(if $(TYPED_PYTHON),mypy --strict --no-error-summary --cache-dir $(BUILD)/lint/mypy $(TYPED_PYTHON))

lint-lua:
	@$(if $(LINT_LUA),luacheck --formatter plain $(LINT_LUA))

# Some warnings come only from the optimiser. Tests are spared them: Criterion's macros set them off.
STRICT = $(if $(filter tests/%,$<),-Werror=implicit-function-declaration -fsyntax-only,$(WARNINGS) -Werror -O2 -S -o /dev/null)

$(BUILD)/lint/%.ok: %.c .clang-tidy tests/.clang-tidy tools/build/lint.mk
	$(call step,LINT,$<) $(CC) $(SOURCE_FLAGS) $(STRICT) -MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) -fno-caret-diagnostics
	@touch $@
