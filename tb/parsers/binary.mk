BINARY_SEEDS := $(addprefix $(SEEDS)/,nes_rom zip n64_rom rdp_dump records edits programs)

$(BUILD)/binary-seeds: $(BUILD)/tb/parsers/binary_seeds.o $(PRODUCT)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -o $@

$(BINARY_SEEDS) &: $(BUILD)/binary-seeds $(BUILD)/sw/nes/game-mmc3.nes $(BUILD)/sw/n64/sort.elf
	rm -rf $(BINARY_SEEDS)
	$< $(SEEDS) $(filter-out $<,$^)

$(patsubst %,$(BUILD)/%_fuzzer,nes_rom n64_rom rsp_program nes_state n64_state): \
    $(call sanitized,tb/parsers/paths.c)
$(patsubst %,$(BUILD)/%_fuzzer,nes_state n64_state checkpoint): $(call sanitized,tb/parsers/edits.c)
$(BUILD)/nes_state_fuzzer: $(call objects,tb/support/random_cart.c tb/support/paced_cart.c tb/support/random_apu.c)
fuzz-parser-checkpoint: export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache

EDITS := -max_len=61 -len_control=0

nes_rom_SEEDS := $(SEEDS)/nes_rom
nes_rom_RUNS := 600
zip_SEEDS := $(SEEDS)/zip
zip_RUNS := 2000
n64_rom_SEEDS := $(SEEDS)/n64_rom
n64_rom_RUNS := 300
rdp_dump_SEEDS := $(SEEDS)/rdp_dump
rdp_dump_RUNS := 400
rsp_program_SEEDS := $(RSP_PROGRAMS) $(RSP_PROGRAMS:.elf=.rsp)
rsp_program_RUNS := 1000
records_SEEDS := $(SEEDS)/records
records_RUNS := 2000
nes_state_SEEDS := $(SEEDS)/edits
nes_state_RUNS := 400
nes_state_FLAGS := $(EDITS)
n64_state_SEEDS := $(SEEDS)/edits
n64_state_RUNS := 400
n64_state_FLAGS := $(EDITS)
checkpoint_SEEDS := $(SEEDS)/edits
checkpoint_RUNS := 60
# A core that is not in the cache takes minutes to build.
checkpoint_FLAGS := $(EDITS) -timeout=600 -rss_limit_mb=4000
