# Benches as users write them, for tb/tests/dpi_test.c. The command is that of docs/dpi.md.
DPI_BENCHES := $(addprefix $(BUILD)/dpi/,example/Vexample right/Vboth faulty/Vboth four_state)
DPI_INPUTS := $(wildcard tb/dpi/*.sv) $(DPI_MODULES) $(RTL_FILES)

# $(1) is the top module, and $(2) and $(3) are the RTL of the CPU and of the RSP. The runs are too
# short to repay optimising.
dpi_bench = @rm -rf $(@D) && mkdir -p $(@D) && \
    MAKEFLAGS= verilator --binary -j 0 -y cosim/bridges/dpi "$(abspath $(DPI_LIBRARY))" tb/dpi/$(1).sv \
    -y tb/dpi -y rtl/cores -y $(2)/nes/cpu -y $(3)/n64/rsp --Mdir $(@D) \
    -MAKEFLAGS 'VM_PARALLEL_BUILDS=0 OPT_FAST=-O0 OPT_GLOBAL=-O0' >$(@D)/log 2>&1 || { cat $(@D)/log; false; }

$(BUILD)/dpi/example/Vexample: $(DPI_INPUTS) | $(DPI_LIBRARY)
	$(call dpi_bench,example,rtl,rtl)

$(BUILD)/dpi/right/Vboth: $(DPI_INPUTS) | $(DPI_LIBRARY)
	$(call dpi_bench,both,rtl,rtl)

$(BUILD)/dpi/faulty/Vboth: $(DPI_INPUTS) $(BUILD)/faults/nmi-late/planted \
    $(BUILD)/faults/rsp-long-stall/planted | $(DPI_LIBRARY)
	$(call dpi_bench,both,$(BUILD)/faults/nmi-late,$(BUILD)/faults/rsp-long-stall)

$(BUILD)/tb/dpi/four_state.o: CPPFLAGS += $(DPI_FLAGS)
$(BUILD)/dpi/four_state: $(BUILD)/tb/dpi/four_state.o $(LIBGOLDPIN) | $(DPI_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ "$(abspath $(DPI_LIBRARY))" -o $@

test-inputs: $(DPI_BENCHES)

$(BUILD)/lint/cosim/bridges/dpi/%.ok $(BUILD)/lint/tb/dpi/%.ok: TB_FLAGS += $(DPI_FLAGS)

.PHONY: lint-dpi
lint: lint-dpi
lint-dpi: | packages-build
	verilator --lint-only -Wall -y cosim/bridges/dpi cosim/bridges/dpi/goldpin_cpu6502_checker.sv
	verilator --lint-only -Wall -y cosim/bridges/dpi cosim/bridges/dpi/goldpin_rsp_checker.sv
