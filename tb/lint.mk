C_SOURCES := $(MODEL_SOURCES) $(call find,cosim,*.c) $(TB_SOURCES)
FORMATTED := $(C_SOURCES) $(call find,cmodel cosim tb,*.h) $(call find,cosim tb,*.cpp)
HEADERS := $(filter %.h,$(FORMATTED))
PYTHON_SOURCES := $(call find,tb,*.py)
BLACK := black -q --line-length 100 $(PYTHON_SOURCES)
ADAPTER_FLAGS = -std=c++17 -Icosim -DGOLDPIN_SAVABLE -isystem $(BUILD)/lint/core \
    $(addprefix -isystem $(shell verilator --getenv VERILATOR_ROOT)/,include include/vltstd)
bare_flags = -isystem $(1) $(ADAPTER_FLAGS) -std=c++20 -Icmodel/include
# How far the analyzer follows each function. Its own default, 225000, would take half of CI's time.
ANALYZER_NODES ?= 20000
ANALYZER_FLAGS = -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

.PHONY: lint format

lint: $(patsubst %,$(BUILD)/lint/%.ok,$(filter-out %.h,$(FORMATTED))) $(RTL_LINTS) | packages-lint
	clang-format --dry-run -Werror $(FORMATTED)
	shellcheck .ci/run tb/formal/solver/z3 tb/runner/bin/verilator $(call find,cosim tb,*.sh) \
	    cosim/package/completion/goldpin
	$(BLACK) --check
	mypy --strict --cache-dir $(BUILD)/lint/mypy $(PYTHON_SOURCES)

format: | packages-lint
	clang-format -i $(FORMATTED)
	$(BLACK)

$(BUILD)/lint/%.c.ok: %.c $(HEADERS) .clang-tidy | packages-build packages-lint packages-bench
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -Werror $(TB_FLAGS) -fsyntax-only $<
	clang-tidy --quiet $< -- $(ANALYZER_FLAGS) -std=c11 $(TB_FLAGS) 2>/dev/null
	@touch $@

# The adapter is compiled against a Verilated core, and any will do.
$(BUILD)/lint/core/Vcore.h: | packages-build
	@mkdir -p $(@D)
	echo 'module any(input clk); endmodule' >$(@D)/any.v
	echo 'PORT(clk, 1, true)' >$(@D)/ports.inc
	verilator --cc --prefix Vcore --trace --savable --Mdir $(@D) $(@D)/any.v

$(BUILD)/lint/%.cpp.ok: %.cpp $(HEADERS) .clang-tidy $(BUILD)/lint/core/Vcore.h | packages-lint packages-test
	@mkdir -p $(@D)
	$(CXX) -Wall -Wextra -Werror $(ADAPTER_FLAGS) -Itb -fsyntax-only $<
	clang-tidy --quiet $< -- $(ANALYZER_FLAGS) $(ADAPTER_FLAGS) -Itb 2>/dev/null
	@touch $@

# A bare loop is compiled against its socket's ports.
$(BUILD)/lint/tb/bench/bare/%.cpp.ok: tb/bench/bare/%.cpp $(HEADERS) rtl/cores/%_core.sv .clang-tidy | packages-lint
	@mkdir -p $(@D)/$*
	{ sed '/^);/q' rtl/cores/$*_core.sv; echo endmodule; } >$(@D)/$*/ports.sv
	verilator --cc --prefix Vcore --Mdir $(@D)/$* $(@D)/$*/ports.sv
	$(CXX) -Wall -Wextra -Werror $(call bare_flags,$(@D)/$*) -fsyntax-only $<
	clang-tidy --quiet $< -- $(ANALYZER_FLAGS) $(call bare_flags,$(@D)/$*) 2>/dev/null
	@touch $@
