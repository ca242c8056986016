# `make synth`: what the RTL takes of an FPGA. docs/fpga.md gives the method.
FPGA := $(BUILD)/fpga
SYNTH_TOPS := nes $(if $(SAMPLE),,rcp)
SYNTH_PARTS := nes $(if $(SAMPLE),,rsp rdp rcp)

include tb/fpga/checks.mk

.PHONY: synth synth-count
synth: $(CHECKS)/counts-$(lastword $(SYNTH_TOPS)) $(FPGA_CHECKS)
synth-count: $(CHECKS)/counts-$(lastword $(SYNTH_TOPS))
synth synth-count:
	@bash tb/fpga/tally.sh $^

$(CHECKS)/counts-%: $(wildcard tb/fpga/*.py) \
    $(foreach family,ecp5 cyclonev,$(SYNTH_PARTS:%=$(FPGA)/$(family)/%/netlist.json))
	@mkdir -p $(@D)
	python3 -B tb/fpga/synth.py $(FPGA) $(SYNTH_TOPS) >$@

# The two chips are mapped apart, side by side, and the link between them sees only their ports.
$(FPGA)/nes.il: $(call find,rtl/nes,*.sv*)
$(FPGA)/rsp.il: $(call find,rtl/n64/rsp,*.sv*)
$(FPGA)/rdp.il: $(call find,rtl/n64/rdp,*.sv*)
$(FPGA)/rcp.il: $(wildcard rtl/n64/*.sv) rtl/n64/rsp/rsp.sv rtl/n64/rdp/rdp.sv
$(FPGA)/rcp.il: ONLY_PORTS := blackbox rsp rdp;

$(SYNTH_PARTS:%=$(FPGA)/%.il): $(FPGA)/%.il: tb/fpga/prepare.ys | packages-fpga
	@mkdir -p $(@D)
	yosys -q -w 'did not match any module' -p 'read_verilog -sv $(RTL_INCLUDES) $(filter %.sv,$^)' \
	    -p '$(ONLY_PORTS) hierarchy -check -top $*; script $<; write_rtlil $@'

MAP_DESIGN = cd $(@D) && yosys -q -l yosys.log -s "$(abspath $<)" -o $(@F) ../../$*.il

$(FPGA)/ecp5/%/netlist.json: tb/fpga/ecp5.ys $(FPGA)/%.il
	@mkdir -p $(@D)
	$(MAP_DESIGN)

$(FPGA)/cyclonev/%/netlist.json: tb/fpga/cyclonev.ys $(FPGA)/%.il
	@mkdir -p $(@D)
	sed 's/init  *0/init 1/' "$(YOSYS_SHARE)/intel_alm/common/bram_m10k.txt" >$(@D)/m10k.rules
	sed 's/init  *0/init 1/' "$(YOSYS_SHARE)/intel_alm/common/lutram_mlab.txt" >$(@D)/mlab.rules
	$(MAP_DESIGN)
