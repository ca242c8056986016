# Place and route, the netlist, and power-on. docs/fpga.md gives the method.
CHECKS := $(FPGA)/checks
ICE40 := $(FPGA)/ice40
UNKNOWNS := $(FPGA)/unknowns
MASTER_MHZ := 21.48
RANDOM_STARTS := 16
WAKE_ROM := $(BUILD)/sw/nes/wake.nes
WAKE_CYCLES := 60000
NO_RESET := $(BUILD)/faults/no-reset

ROUTE_CHECKS := $(addprefix $(CHECKS)/route-,cpu ppu)
NETLIST_CHECKS := $(CHECKS)/netlist-cpu
RANDOM_CHECKS := $(addprefix $(CHECKS)/random-,unreset cpu6502 $(if $(SAMPLE),,ppu2c02 nes mmc3 rsp rdp rcp))
UNKNOWN_CHECKS := $(addprefix $(CHECKS)/unknowns-,unreset cpu6502 \
    $(if $(SAMPLE),,ppu2c02 nes rsp-1 rdp-1 rdp-2))
FPGA_CHECKS := $(ROUTE_CHECKS) $(NETLIST_CHECKS) $(RANDOM_CHECKS) $(UNKNOWN_CHECKS)

YOSYS_SHARE = $(dir $(realpath $(shell command -v yosys)))../share/yosys
VERDICT = @bash tb/fpga/verdict.sh $@
CHECK_GOALS := synth-route synth-netlist synth-random synth-unknowns

.PHONY: $(CHECK_GOALS)
synth-route: $(ROUTE_CHECKS)
synth-netlist: $(NETLIST_CHECKS)
synth-random: $(RANDOM_CHECKS)
synth-unknowns: $(UNKNOWN_CHECKS)
$(CHECK_GOALS):
	@bash tb/fpga/tally.sh $^

synth $(CHECK_GOALS): export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache

# Each port goes to a pin, so no logic is without a driver or a load.
$(ICE40)/cpu.json: $(call find,rtl/nes/cpu,*.sv*)
$(ICE40)/ppu.json: $(call find,rtl/nes/ppu,*.sv*)
$(ICE40)/cpu.json $(ICE40)/ppu.json: $(ICE40)/%.json: | packages-fpga
	@mkdir -p $(@D)
	yosys -q -p 'read_verilog -sv $(RTL_INCLUDES) $(filter %.sv,$^); synth_ice40 -top $* -json $@' \
	    -p 'check -assert; splitnets; opt_clean -purge; write_verilog -noattr $(@:.json=.v)'

$(ICE40)/%.log: $(ICE40)/%.json
	nextpnr-ice40 --hx8k --package ct256 --seed 1 --freq $(MASTER_MHZ) --timing-allow-fail \
	    --json $< 2>$@ || { tail $@; false; }

$(CHECKS)/route-%: $(ICE40)/%.log tb/fpga/timing.awk
	$(VERDICT) 0 "$* on an iCE40 HX8K at $(MASTER_MHZ) MHz" awk -v mhz=$(MASTER_MHZ) -f tb/fpga/timing.awk $<

$(CHECKS)/netlist-cpu: tb/fpga/cpu-netlist.yaml rtl/cores/cpu6502_core.sv $(ICE40)/cpu.json $(GOLDPIN)
	cp $(filter %.yaml %.sv,$^) "$(YOSYS_SHARE)/ice40/cells_sim.v" $(ICE40)
	$(VERDICT) 0 "the CPU's netlist passes verify" $(GOLDPIN) verify --core $(ICE40)/$(<F) --out $@.out

WAKE := cosim $(WAKE_ROM) --cycles $(WAKE_CYCLES)
RANDOM_RUN_unreset := $(WAKE) --core $(NO_RESET)/cores/cpu6502.yaml
RANDOM_RUN_mmc3 := cosim $(BUILD)/sw/nes/game-mmc3.nes --frames 8
RANDOM_RUN_rsp := fuzz --socket rsp --instructions 50000
RANDOM_RUN_rdp := fuzz --socket rdp --instructions 500
RANDOM_RUN_rcp := cosim $(BUILD)/sw/n64/samples/texture.z64 --frames 2
RANDOM_RUN = $(or $(RANDOM_RUN_$*),$(WAKE) --socket $*)
# The planted fault shows that each method can fail.
WANTED = $(if $(filter unreset,$*),1,0)

$(CHECKS)/random-unreset $(CHECKS)/unknowns-unreset: $(NO_RESET)/planted
$(CHECKS)/random-mmc3: $(BUILD)/sw/nes/game-mmc3.nes
$(CHECKS)/random-rcp: $(BUILD)/sw/n64/samples/texture.z64

$(CHECKS)/random-%: tb/fpga/random_start.sh $(GOLDPIN) $(WAKE_ROM) $(RTL_FILES)
	$(VERDICT) $(WANTED) "$* from a random start" bash $< $(RANDOM_STARTS) $(GOLDPIN) $(RANDOM_RUN) --out $@.out

# Beside goldpin, so that it finds the bundled files as that does.
$(BUILD)/record-pins: $(BUILD)/tb/fpga/unknowns/record.o $(PRODUCT)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -o $@

# A check is named SOCKET for the NES, and SOCKET-SEED for the N64.
REPLAYED = $(patsubst unreset,cpu6502,$(firstword $(subst -, ,$*)))
REPLAY_SEED = $(word 2,$(subst -, ,$*))
# A PPU is slow under Icarus, and has drawn its sprites by then.
REPLAY_CYCLES = $(if $(filter ppu2c02 nes,$*),34000,$(WAKE_CYCLES))

$(CHECKS)/unknowns-%: $(BUILD)/record-pins $(WAKE_ROM) $(RTL_FILES) $(wildcard tb/fpga/unknowns/*)
	@mkdir -p $(UNKNOWNS)
	$< $(REPLAYED) $(or $(REPLAY_SEED),$(WAKE_ROM)) $(REPLAY_CYCLES) $(UNKNOWNS)/$*
	$(VERDICT) $(WANTED) "$* from X under Icarus" bash tb/fpga/unknowns/replay.sh $(UNKNOWNS)/$* $(REPLAYED) \
	    $(if $(filter unreset,$*),$(NO_RESET),rtl) $(if $(REPLAY_SEED),n64/$(REPLAYED),nes)
