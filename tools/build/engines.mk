# The checks of the binding, the engines' pages and the SDK.

ENGINES := $(BUILD)/engines
ENGINE_TESTS := $(wildcard tests/engines/csharp/*.cs)
WITH_LIBRARY = TRUEWAKE=$(abspath $(BUILD))/truewake LD_LIBRARY_PATH=$(abspath $(1)) timeout 600

.PHONY: $(addprefix engines-,mono dotnet shaders sdk)

# The scripts of a page, as a reader would copy them.
$(ENGINES)/scripts/%.txt: docs/%.md .editorconfig
	@mkdir -p $(@D) && awk '/^```/ { inside = /csharp/; n += inside; next } \
	    inside { print >("$(@D)/$*-" n ".cs") }' $< && cp .editorconfig $(@D) && touch $@

$(ENGINES)/old/libtruewake.so:
	$(call step,CC) echo 'unsigned tw_revision(void) { return 0; }' | $(CC) -shared -fPIC -o $@ -x c -

ENGINE_NEEDS := $(BUILD)/truewake $(BUILD)/libtruewake.so $(ENGINES)/old/libtruewake.so

engines-mono: $(ENGINE_NEEDS) $(ENGINES)/scripts/unity.txt engines-shaders
	@mcs -unsafe -warn:4 -warnaserror -define:UNITY_5_3_OR_NEWER -r:System.Numerics -out:$(ENGINES)/tests.exe \
	    $(filter %.cs,$(BINDING)) $(ENGINE_TESTS) tests/engines/stand-ins/UnityEngine.cs $(ENGINES)/scripts/unity-*.cs
	@$(call WITH_LIBRARY,$(ENGINES)/old) mono $(ENGINES)/tests.exe old-library
	@$(call WITH_LIBRARY,$(BUILD)) mono $(ENGINES)/tests.exe

# Godot's language is a dialect of GLSL ES 3.00, and the file keeps to what they share.
engines-shaders: $(SHADERS) docs/unity.md
	@{ sed -n '/^```hlsl/,/^```$$/ { /^```/!p; }' docs/unity.md; \
	    echo 'float4 main(float3 at : POSITION) : SV_Position { return float4(lift(at), 1.0); }'; } \
	    >$(BUILD)/shaders/test.vert.hlsl
	@glslangValidator --quiet -V -D -e main -o /dev/null $(BUILD)/shaders/test.vert.hlsl
	@printf '#version 300 es\n%s\nvoid main() {}\n' "$$(cat $(BUILD)/shaders/sea.gdshaderinc)" | \
	    glslangValidator --stdin -S vert --quiet

DOTNET_ROOT ?= $(abspath $(BUILD))/guests/dotnet/lib/dotnet
DOTNET := DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
          DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
          DOTNET_CLI_HOME=$(abspath $(ENGINES)) DOTNET_ROOT=$(DOTNET_ROOT) $(DOTNET_ROOT)/dotnet

$(DOTNET_ROOT)/dotnet:
	@micromamba create --quiet --yes --prefix $(DOTNET_ROOT:/lib/dotnet=) -c conda-forge dotnet-sdk=8

# An empty folder is its only source of packages, since it needs none.
engines-dotnet: $(ENGINE_NEEDS) $(ENGINES)/scripts/godot.txt $(DOTNET_ROOT)/dotnet
	@mkdir -p $(ENGINES)/no-packages
	@for folder in tools/clients/csharp tests/engines; do \
	    $(DOTNET) format whitespace $$folder --folder --verify-no-changes || exit; \
	done
	@$(DOTNET) build tests/engines --verbosity quiet --disable-build-servers \
	    --source $(abspath $(ENGINES))/no-packages --artifacts-path $(ENGINES)/dotnet \
	    -p:Scripts='$(abspath $(ENGINES))/scripts/godot-*.cs' -clp:NoSummary
	@$(call WITH_LIBRARY,$(ENGINES)/old) env $(DOTNET) $(ENGINES)/dotnet/bin/Tests/debug/Tests.dll old-library
	@$(call WITH_LIBRARY,$(BUILD)) env $(DOTNET) $(ENGINES)/dotnet/bin/Tests/debug/Tests.dll

engines-sdk: $(SDK).zip
	@tests/engines/sdk/check.sh $< $(ENGINES)/sdk $(GOLDENS)
	@$(MINGW)-gcc $(DLL_FLAGS) -UTRUEWAKE_NO_ENET -isystem $(ENGINES)/sdk/enet $(DLL_WARNINGS) -Werror -fsyntax-only \
	    net/library/dialer.c $(filter-out $(SERVER_ONLY),$(wildcard net/transport/enet/*.c))
