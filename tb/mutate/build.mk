.PHONY: mutate

# Beside goldpin, so that it finds the bundled files as it does.
$(BUILD)/mutant-trial: $(call objects,tb/mutate/trial.c $(filter-out %/main.c,$(COSIM_SOURCES))) \
    $(BUILD)/source_digest.c $(LIBGOLDPIN)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -o $@

# The patterns reach the script through the environment. Bash would take the name GROUPS for its own.
export ONLY GROUP
mutate: export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache
mutate: all $(BUILD)/mutant-trial | packages-mutate
	@python3 -B tb/mutate/mutate.py $(BUILD) $(if $(UNIT),--unit $(UNIT)) $(if $(SEED),--seed $(SEED)) \
	    $(if $(COUNT),--count $(COUNT)) $(if $(JOBS),--jobs $(JOBS)) $(if $(LEVEL),--level $(LEVEL)) \
	    --only="$$ONLY" --groups="$$GROUP"
