# One set of objects under ASan and UBSan, with libFuzzer's counters, for the fuzzers and the tests.
SANITIZER_CC := clang
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitized = $(call objects,$(1:%=sanitize/%))

# The models and what reads users' files. The rest of the product is linked in as it is.
SANITIZED := $(MODEL_SOURCES) $(filter $(addprefix cosim/,base/% files/% wave/% engine/archive% \
    sockets/rdp/% sockets/n64/%),$(COSIM_SOURCES))
SANITIZED_PRODUCT := $(BUILD)/sanitize/product.a

# A hook on each comparison helps libFuzzer through a parser, but would slow a chip tenfold.
$(call sanitized,$(filter-out cmodel/state/% cmodel/nes/rom.c,$(MODEL_SOURCES))): \
    SANITIZER_FLAGS += -fno-sanitize-coverage=trace-cmp
# With all its checks inlined, the RDP's pipeline would take minutes to compile.
$(call sanitized,$(MODEL_SOURCES)): SANITIZER_FLAGS += -Dalways_inline=
$(call sanitized,$(filter %/avx2.c,$(MODEL_SOURCES))): SANITIZER_FLAGS += $(AVX2_FLAGS)

$(BUILD)/sanitize/%.o: %.c | packages-build packages-sanitize
	@mkdir -p $(@D)
	$(SANITIZER_CC) -std=c11 $(TB_FLAGS) -O1 -g1 $(SANITIZERS) -fsanitize=fuzzer-no-link \
	    $(SANITIZER_FLAGS) -MMD -MP -c $< -o $@

$(SANITIZED_PRODUCT): $(call sanitized,$(SANITIZED)) \
    $(call objects,$(filter-out cosim/cli/main.c $(SANITIZED),$(COSIM_SOURCES)))
	rm -f $@
	$(AR) qcsT $@ $^
