.PHONY: fuzz

fuzz: export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache
fuzz: all $(FAULTS)
	@bash tb/fuzz/run.sh $(BUILD) $(SAMPLE)
