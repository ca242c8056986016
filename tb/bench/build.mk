# `make bench` runs each part in turn, and `make bench-nes` one alone.
BENCH_PARTS := nes rsp rdp lockstep n64 diff
BENCH_TOOLS := $(patsubst tb/%.c,$(BUILD)/%,$(wildcard tb/bench/*.c))
BENCH_ROMS := other/BladeBuster.nes spritecans-2011/spritecans.nes nes15-1.0.0/nes15-NTSC.nes \
    scanline/scanline.nes

$(call export_as_text,ROM RSP_PLUGIN RDP_PEER NES_PEER)

bench_nes = $(DEMO_ROM) $(if $(ROM),"$$ROM") $(if $(ROMS),$(addprefix "$$ROMS"/,$(BENCH_ROMS)))
bench_rsp = "$$RSP_PLUGIN"
bench_rdp = "$$DATA" "$$RDP_PEER"
bench_lockstep = "$$NES_PEER" "$$ROM"
bench_n64 = "$$ROMS"
bench_diff = "$$VCD_MB"
run_bench = bash tb/bench/$(1).sh $(BUILD) $(bench_$(1))

.PHONY: bench
bench $(BENCH_PARTS:%=bench-%): export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache

$(BUILD)/tb/bench/libretro_run.o: | packages-bench

$(BUILD)/bench/%: $(BUILD)/tb/bench/%.o $(PRODUCT)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -o $@

# One recipe, since parts that ran side by side would spoil each other's times.
bench: all $(BENCH_TOOLS) | packages-bench
	@$(foreach part,$(BENCH_PARTS),$(call run_bench,$(part)) && echo &&) true

$(BENCH_PARTS:%=bench-%): bench-%: all $(BENCH_TOOLS) | packages-bench
	@$(call run_bench,$*)
