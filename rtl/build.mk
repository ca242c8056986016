RTL_FOLDER_rsp_core := rtl/n64/rsp
RTL_FOLDER_rdp_core := rtl/n64/rdp
RTL_FOLDER_rcp_core := rtl/n64
RTL_FOLDER = $(or $(RTL_FOLDER_$*),rtl/nes)
RTL_SOURCES = $(call find,$(RTL_FOLDER),*.sv)
RTL_INCLUDES := -Irtl/nes/cpu -Irtl/nes/mappers -Irtl/nes/ppu -Irtl/n64/rsp -Irtl/n64/rdp
RTL_FILES := $(call find,rtl,*.*)
RTL_LINTS := $(patsubst rtl/cores/%.sv,lint-rtl-%,$(wildcard rtl/cores/*.sv)) \
    $(patsubst rtl/vendor/%.sv,lint-vendor-%,$(wildcard rtl/vendor/*.sv)) lint-loggers

lint-loggers: | packages-build packages-lint
	@mkdir -p $(BUILD)
	verilator --lint-only -Wall --default-language 1364-2001 rtl/loggers/cpu6502_logger.v
	iverilog -g2001 -Wall -o $(BUILD)/$@.vvp rtl/loggers/cpu6502_logger.v
	ghdl -s --std=93 --warn-error --warn-unused rtl/loggers/cpu6502_logger.vhd
	ghdl -s --std=08 --warn-error --warn-unused rtl/loggers/cpu6502_logger.vhd

lint-vendor-%: | packages-build
	verilator --lint-only -Wall rtl/vendor/$*.sv

# The second run takes the manifest's sources, which add the loaders for --from-frame.
lint-rtl-%: | packages-build packages-lint
	@mkdir -p $(BUILD)
	verilator --lint-only -Wall $(RTL_INCLUDES) --top-module $* rtl/cores/$*.sv $(RTL_SOURCES)
	verilator --lint-only -Wall -Wno-BLKSEQ -Wno-BLKANDNBLK -Wno-MULTIDRIVEN $(RTL_INCLUDES) --top-module $* \
	    $(addprefix rtl/cores/,$(shell sed -n 's/^  - \(.*\.sv\)$$/\1/p' rtl/cores/$(*:_core=).yaml))
	yosys -q -p 'read_verilog -sv $(RTL_INCLUDES) rtl/cores/$*.sv $(RTL_SOURCES)' \
	    -p 'synth -flatten -top $* -run :fine; check -assert; select -assert-none t:$$dlatch'
	iverilog -g2012 -o $(BUILD)/$@.vvp $(RTL_INCLUDES) -s $* rtl/cores/$*.sv $(RTL_SOURCES) \
	    2>$(BUILD)/$@.log || { cat $(BUILD)/$@.log; false; }
