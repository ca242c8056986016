# Each tb/parsers/NAME_fuzzer.c is a libFuzzer target. binary.mk or text.mk gives it NAME_SEEDS, the
# files or folders that it starts from; NAME_RUNS, how many inputs it tries unless SECONDS is set;
# and any NAME_FLAGS for libFuzzer.
PARSERS := $(patsubst tb/parsers/%_fuzzer.c,%,$(wildcard tb/parsers/*_fuzzer.c))
PARSER := $(PARSERS)
SEEDS := $(BUILD)/parsers/seeds

include $(wildcard tb/parsers/binary.mk tb/parsers/text.mk)

.PHONY: fuzz-parsers

# Beside goldpin, so that they find the bundled files as it does.
$(BUILD)/%_fuzzer: $(call sanitized,tb/parsers/%_fuzzer.c tb/parsers/harness.c) $(SANITIZED_PRODUCT)
	$(SANITIZER_CC) $(SANITIZERS) -fsanitize=fuzzer $(filter %.o,$^) $(filter %.a,$^) $(COSIM_LIBS) -o $@

fuzz-parsers: $(PARSER:%=fuzz-parser-%)
	@cd $(BUILD)/parsers && cat $(PARSER:%=%/verdict) | \
	    awk '{ n[$$1]++ } END { print n["ok"] + 0, "passed,", NR - n["ok"], "failed"; exit n["ok"] < NR }'

.SECONDEXPANSION:
fuzz-parser-%: $(BUILD)/%_fuzzer $$($$*_SEEDS)
	@bash tb/parsers/run.sh $(BUILD) $* '$(SECONDS)' '$($*_RUNS)' '$($*_FLAGS)' $($*_SEEDS)
