TB_SOURCES := $(call find,tb,*.c)
TB_FLAGS = $(COSIM_FLAGS) -Itb
TESTS := $(BUILD)/goldpin-tests
PRODUCT := $(call objects,$(filter-out cosim/cli/%,$(COSIM_SOURCES))) $(LIBGOLDPIN)
CONFORMANCE_TOOLS := $(patsubst tb/conformance/%.c,$(BUILD)/conform-%,$(wildcard tb/conformance/*.c))
FAULTS := $(patsubst tb/%.sed,$(BUILD)/%/planted,$(wildcard tb/faults/*.sed))

.PHONY: test sanitize demo conformance bench

$(call objects,$(TB_SOURCES)): PART_FLAGS = $(TB_FLAGS)
$(call objects,$(TB_SOURCES)): | packages-build
$(BUILD)/tb/bench/libretro_run.o: | packages-bench

$(BUILD)/tb/shim/shim.o: tb/shim/shim.cpp tb/shim/test.h | packages-build packages-test
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Wall -Wextra -Itb -c $< -o $@

# As objects: from an archive, the linker would drop the constructors that register the tests.
$(TESTS): $(call objects,$(wildcard tb/tests/*.c tb/support/*.c) tb/shim/shim.cpp) $(PRODUCT)
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -lgtest -pthread -o $@

# A copy of the RTL with one fault. A script that no longer matches anything is an error.
$(BUILD)/faults/%/planted: tb/faults/%.sed $(RTL_FILES)
	@rm -rf $(@D) && mkdir -p $(@D) && cp -R rtl/. $(@D)
	find $(@D) -name '*.sv' -exec sed -i -f $< {} +
	@! diff -r rtl $(@D) >$@.diff && mv $@.diff $@ && grep -q '^>' $@

test demo conformance bench: export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache

test: all $(TESTS) $(FAULTS) | packages-test
	$(TESTS) $(TESTFLAGS)

# The tests that feed the RDP arbitrary input, with only what they need, in a build of their own.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
SANITIZED := $(filter cmodel/n64/rd% cosim/verify/rdp/%,$(MODEL_SOURCES) $(COSIM_SOURCES)) \
    cosim/sockets/rdp/program.c tb/support/rdp_machine.c tb/tests/rdp_paths_test.c tb/shim/shim.cpp

$(BUILD)/sanitized-tests: $(call objects,$(SANITIZED))
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -lgtest -pthread -o $@

sanitize:
	@MAKEFLAGS=s $(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)' $(BUILD)/sanitize/sanitized-tests
	$(BUILD)/sanitize/sanitized-tests $(TESTFLAGS)

demo: all $(BUILD)/faults/nmi-late/planted
	@rm -rf $(BUILD)/demo && mkdir -p $(BUILD)/demo
	@echo; echo "== The model and the RTL console, in lockstep"
	$(GOLDPIN) cosim $(DEMO_ROM) --frames 30 --png $(BUILD)/demo/bounce.png
	$(GOLDPIN) cosim $(DEMO_ROM) --frames 4 --wave $(BUILD)/demo/bounce.fst
	@echo; echo "== The same program on a CPU that sees NMI a cycle late"
	$(GOLDPIN) cosim $(DEMO_ROM) --core $(BUILD)/faults/nmi-late/cores/cpu6502.yaml \
	    --out $(BUILD)/demo; test $$? = 1
	@echo; echo "The fault was caught. The picture and the waveforms are in $(BUILD)/demo."

# Beside goldpin, so that they find the bundled files as it does.
$(BUILD)/conform-%: $(BUILD)/tb/conformance/%.o $(PRODUCT)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(LIBGOLDPIN) $(COSIM_LIBS) -o $@
$(BUILD)/conform-rdp_timing: $(BUILD)/tb/support/rdp_machine.o

# The folders' names reach the scripts through the environment, so any name will do.
export DATA ROMS ROM RSP_PLUGIN

conformance: all $(CONFORMANCE_TOOLS)
	@bash tb/conformance/run.sh $(BUILD) "$$DATA" "$$ROMS"

$(BUILD)/bench/%: $(BUILD)/tb/bench/%.o $(PRODUCT)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -o $@

BENCH_ROMS := spritecans-2011/spritecans.nes nes15-1.0.0/nes15-NTSC.nes scanline/scanline.nes \
    instr_test-v5/all_instrs.nes

bench: all $(BUILD)/bench/libretro_run $(BUILD)/bench/rsp_plugin_run | packages-bench
	@bash tb/bench/nes.sh $(BUILD) $(DEMO_ROM) $(if $(ROM),"$$ROM") \
	    $(if $(ROMS),$(addprefix "$$ROMS"/,$(BENCH_ROMS)))
	@echo; bash tb/bench/rsp.sh $(BUILD) "$$RSP_PLUGIN"

include tb/lint.mk
