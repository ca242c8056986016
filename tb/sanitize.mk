# One set of objects under ASan and UBSan, with libFuzzer's counters, for the fuzzers and the tests.
SANITIZER_CC := clang
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitized = $(call objects,$(1:%=sanitize/%))

SANITIZED_PRODUCT := $(BUILD)/sanitize/product.a

# A hook on each comparison helps libFuzzer through a parser, but would slow a chip tenfold.
EVERY_CYCLE := $(filter-out cmodel/state/% cmodel/nes/rom.c cosim/engine/archive%,$(MODEL_SOURCES) \
    $(filter $(addprefix cosim/,engine/% sockets/nes/% sockets/rsp/% sockets/rcp/% lint/%),$(COSIM_SOURCES)))
$(call sanitized,$(EVERY_CYCLE)): SANITIZER_FLAGS += -fno-sanitize-coverage=trace-cmp
# With all its checks inlined, the RDP's pipeline would take minutes to compile.
$(call sanitized,$(MODEL_SOURCES)): SANITIZER_FLAGS += -Dalways_inline=
$(call sanitized,$(filter %/avx2.c,$(MODEL_SOURCES))): SANITIZER_FLAGS += $(AVX2_FLAGS)

$(BUILD)/sanitize/%.o: %.c | packages-build packages-sanitize
	@mkdir -p $(@D)
	$(SANITIZER_CC) -std=c11 $(TB_FLAGS) -O1 -g1 $(SANITIZERS) -fsanitize=fuzzer-no-link \
	    $(SANITIZER_FLAGS) -MMD -MP -c $< -o $@

$(SANITIZED_PRODUCT): $(call sanitized,$(MODEL_SOURCES) $(filter-out cosim/cli/main.c,$(COSIM_SOURCES)))
	rm -f $@
	$(AR) qcsT $@ $^

# Beside goldpin, so that they find the bundled files as it does.
$(BUILD)/sanitized-goldpin: $(call sanitized,cosim/cli/main.c) $(call objects,$(BUILD)/source_digest) \
    $(SANITIZED_PRODUCT)
	$(SANITIZER_CC)++ $(SANITIZERS) $^ $(COSIM_LIBS) -o $@

$(BUILD)/sanitized-tests: $(TEST_OBJECTS) $(SANITIZED_PRODUCT)
	$(SANITIZER_CC)++ $(SANITIZERS) $^ $(COSIM_LIBS) -lgtest -o $@

.PHONY: sanitize
sanitize: export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache

# GLib's own allocator would hide its blocks from ASan.
sanitize: test-inputs $(BUILD)/sanitized-tests $(BUILD)/sanitized-goldpin
	TEST_PROGRAM=$(BUILD)/sanitized-goldpin G_SLICE=always-malloc $(WITH_CCACHE) \
	    $(if $(ALL),,NO_CORES_IN_CHILDREN=1 FEWER_TRIALS=1) bash tb/runner/run.sh $(BUILD)/sanitized-tests $(TESTFLAGS)
