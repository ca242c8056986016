TB_SOURCES := $(call find,tb,*.c)
TB_FLAGS = $(COSIM_FLAGS) -Itb
TESTS := $(BUILD)/goldpin-tests
PRODUCT := $(call objects,$(filter-out cosim/cli/%,$(COSIM_SOURCES))) $(LIBGOLDPIN)
CONFORMANCE_TOOLS := $(patsubst tb/conformance/%.c,$(BUILD)/conform-%,$(wildcard tb/conformance/*.c))
FAULTS := $(patsubst tb/%.sed,$(BUILD)/%/planted,$(wildcard tb/faults/*.sed))

.PHONY: test test-inputs demo conformance

$(call objects,$(TB_SOURCES)): PART_FLAGS = $(TB_FLAGS)
$(call objects,$(TB_SOURCES)): | packages-build

$(BUILD)/tb/shim/shim.o: tb/shim/shim.cpp tb/shim/test.h | packages-build packages-test
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Wall -Wextra -Itb -c $< -o $@

LINK_TESTS = $(CXX) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -lgtest -lm -pthread -o $@

# As objects: from an archive, the linker would drop the constructors that register the tests.
TEST_OBJECTS := $(call objects,$(wildcard tb/tests/*.c tb/support/*.c) tb/shim/shim.cpp)

$(TESTS): $(TEST_OBJECTS) $(PRODUCT)
	$(LINK_TESTS)

# A copy of the RTL with one fault. A script that no longer matches anything is an error.
$(BUILD)/faults/%/planted: tb/faults/%.sed $(RTL_FILES)
	@rm -rf $(@D) && mkdir -p $(@D) && cp -R rtl/. $(@D)
	find $(@D) -name '*.sv' -exec sed -i -f $< {} +
	@! diff -r rtl $(@D) >$@.diff && mv $@.diff $@ && grep -q '^>' $@

test demo conformance: export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache

# A core in a test's scratch folder is new to Goldpin's cache on every run. Goldpin, GHDL and
# Verilator do their part again, and ccache knows the C++ that comes out.
WITH_CCACHE = PATH="/usr/lib/ccache:$$PATH" CCACHE_DIR="$${CCACHE_DIR:-$(abspath $(BUILD))/ccache}"

# What the tests run or read. Each part adds its own.
test-inputs: all $(FAULTS) | packages-test

test: test-inputs $(TESTS)
	$(WITH_CCACHE) $(if $(TESTFLAGS),,bash tb/runner/run.sh) $(TESTS) $(TESTFLAGS)

include tb/sanitize.mk

demo: all $(BUILD)/faults/nmi-late/planted
	@rm -rf $(BUILD)/demo && mkdir -p $(BUILD)/demo
	@echo; echo "== The model and the RTL console, in lockstep"
	$(GOLDPIN) cosim $(DEMO_ROM) --frames 30 --png $(BUILD)/demo/bounce.png
	$(GOLDPIN) cosim $(DEMO_ROM) --frames 4 --wave $(BUILD)/demo/bounce.fst
	@echo; echo "== The same program on a CPU that sees NMI a cycle late"
	$(GOLDPIN) cosim $(DEMO_ROM) --core $(BUILD)/faults/nmi-late/cores/cpu6502.yaml \
	    --out $(BUILD)/demo; test $$? = 1
	@echo; echo "== The fault was caught. Now an N64 program, with the RSP's and the RDP's RTL in lockstep"
	$(GOLDPIN) cosim $(SAMPLES)/rotation-z.z64 --frames 3 --png $(BUILD)/demo/rotation-z.png
	@echo; echo "The pictures and the waveforms are in $(BUILD)/demo."

# Beside goldpin, so that they find the bundled files as it does.
$(BUILD)/conform-%: $(BUILD)/tb/conformance/%.o $(PRODUCT)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(LIBGOLDPIN) $(COSIM_LIBS) -o $@
$(BUILD)/conform-rdp_timing: $(BUILD)/tb/support/rdp_machine.o
$(BUILD)/conform-nes_suites $(BUILD)/conform-accuracycoin: $(BUILD)/tb/support/rom_trial.o

# Names reach the scripts through the environment and unexpanded, so any name will do.
export_as_text = $(foreach name,$(1),$(eval override $(name) := $$(value $(name)))$(eval export $(name)))
$(call export_as_text,DATA ROMS)

conformance: all $(CONFORMANCE_TOOLS)
	@bash tb/conformance/run.sh $(BUILD) "$$DATA" "$$ROMS" $(if $(SAMPLE),sample)

include tb/bench/build.mk
include tb/systemc/build.mk
include tb/formal/build.mk tb/mutate/build.mk
include tb/campaigns/build.mk tb/fuzz/build.mk
include tb/dpi/build.mk
include tb/installed/build.mk
include tb/lint.mk tb/fpga/build.mk tb/parsers/build.mk

pictures: docs/pictures/waveform.png

docs/pictures/waveform.png: tb/grab.tcl $(GOLDPIN) $(DEMO_ROM) $(BUILD)/faults/no-dummy-write/planted | packages-test
	@rm -rf $(BUILD)/picture
	$(GOLDPIN) cosim $(DEMO_ROM) --core $(BUILD)/faults/no-dummy-write/cores/cpu6502.yaml \
	    --out $(BUILD)/picture; test $$? = 1
	sed -i -e 's/^.size.*/[size] 1320 470/' -e 's/^.sst_expanded.*/[sst_expanded] 0/' \
	    -e '/^.dumpfile/d' -e '/^.savefile/d' $(BUILD)/picture/diverge.gtkw
	cd $(BUILD)/picture && PICTURE="$(abspath $@)" xvfb-run -a -s '-screen 0 1600x1000x24' \
	    gtkwave -S "$(abspath $<)" diverge.fst diverge.gtkw
