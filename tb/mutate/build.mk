.PHONY: mutate coverage

# Beside goldpin, so that it finds the bundled files as it does.
$(BUILD)/mutant-trial: $(call objects,tb/mutate/trial.c $(filter-out %/main.c,$(COSIM_SOURCES))) \
    $(BUILD)/source_digest.c $(LIBGOLDPIN)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -o $@

# The patterns reach the script through the environment. Bash would take the name GROUPS for its own.
$(call export_as_text,ONLY GROUP)
mutate: export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache
mutate: all $(BUILD)/mutant-trial | packages-mutate
	@python3 -B tb/mutate/mutate.py $(BUILD) $(if $(UNIT),--unit $(UNIT)) $(if $(SEED),--seed $(SEED)) \
	    $(if $(COUNT),--count $(COUNT)) $(if $(JOBS),--jobs $(JOBS)) $(if $(LEVEL),--level $(LEVEL)) \
	    --only="$$ONLY" --groups="$$GROUP"

COVERED_cpu := cpu6502 rtl/nes/cpu
COVERED_ppu := ppu2c02 rtl/nes/ppu
COVERED_rsp := rsp rtl/n64/rsp
COVERED_rdp := rdp rtl/n64/rdp

# The widest signal whose toggles count. With all its buses, the RSP is 43 MB of C++.
TOGGLE_BITS = $(if $(filter cpu,$*),256,1)

coverage: $(addprefix coverage-,$(or $(UNIT),cpu ppu rsp rdp))

coverage-%: all $(call objects,$(BUILD)/source_digest)
	@bash tb/mutate/coverage.sh $(BUILD) $* $(or $(COVERED_$*),$(error UNIT is cpu, ppu, rsp or rdp)) \
	    $(TOGGLE_BITS) $(call objects,$(COSIM_SOURCES) $(BUILD)/source_digest) $(LIBGOLDPIN) $(COSIM_LIBS)
