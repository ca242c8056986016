# The SystemC benches that tb/tests/systemc_test.c runs. Verilator's own makefiles break on a path
# with spaces, so the compiler is called from here, and every path is relative.
SC := $(BUILD)/systemc
SC_HEADERS := $(wildcard cosim/bridges/systemc/*.h)
SC_INSTALLED := $(SC_HEADERS:cosim/bridges/%=$(SC)/include/goldpin/%)
# Debian's SystemC links only as C++17.
SC_FLAGS = -std=c++17 -Icmodel/include -I$(SC)/include -Itb $(shell pkg-config --cflags systemc) \
    $(addprefix -isystem $(VERILATOR_INCLUDE),/ /vltstd) -DVM_SC=1
SC_LINK = $(CXX) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs systemc) -lm -pthread -o $@
VERILATOR_INCLUDE = $(shell verilator --getenv VERILATOR_ROOT)/include

# Each is SOCKET/FAULT, or SOCKET/right.
SC_CORES := nes/right nes/vblank-early rsp/right rsp/rsp-round-clamp rdp/right
SC_BENCHES := $(SC_CORES:%=$(SC)/%/bench) $(SC)/tlm/bench $(SC)/example

test-inputs: $(SC_BENCHES)

$(SC)/include/goldpin/%.h: cosim/bridges/%.h
	@mkdir -p $(@D)
	cp $< $@

sc_rtl = $(if $(filter right,$(*F)),rtl,$(BUILD)/faults/$(*F))
sc_sources = rtl/cores/$(*D)_core.sv $(call find,$(or $(RTL_FOLDER_$(*D)_core),rtl/nes),*.sv)

# One file for each core, as SystemC's header takes longer to compile than most of the parts.
$(SC)/%/core.cpp: $(RTL_FILES) | packages-build packages-test
	@rm -f $(@D)/Vcore* && mkdir -p $(@D)
	SYSTEMC_INCLUDE=$$(pkg-config --variable=includedir systemc) \
	    SYSTEMC_LIBDIR=$$(pkg-config --variable=libarchdir systemc) \
	    verilator --sc --prefix Vcore --Mdir $(@D) --x-assign 0 --x-initial 0 -Wno-fatal -Wno-lint \
	    $(RTL_INCLUDES:-Irtl/%=-I$(sc_rtl)/%) --top-module $(*D)_core $(sc_sources:rtl/%=$(sc_rtl)/%)
	cd $(@D) && printf '#include "%s"\n' Vcore*.cpp >$(@F)

$(SC)/%/core.o: $(SC)/%/core.cpp
	$(CXX) $(SC_FLAGS) $(if $(filter nes,$(*D)),-O1) -w -c $< -o $@

$(SC)/runtime.o: | packages-build packages-test
	@mkdir -p $(@D)
	printf '#include "%s"\n' verilated.cpp verilated_threads.cpp >$(@:.o=.cpp)
	$(CXX) $(SC_FLAGS) -w -c $(@:.o=.cpp) -o $@

# A fault changes no port, so a socket's bench is compiled once, and linked with each of its cores.
$(SC)/%.o: tb/systemc/%.cpp $(SC_INSTALLED) | packages-test
	$(CXX) $(SC_FLAGS) -isystem $(SC)/$*/right $(if $(filter nes tlm,$*),-O1) -Wall -Wextra -MMD -MP -c $< -o $@

define sc_bench
$(SC)/$(1)/$(2)/core.cpp: $(filter %/$(2)/planted,$(FAULTS))
$(SC)/$(1).o $(BUILD)/lint/tb/systemc/$(1).cpp.ok: $(SC)/$(1)/right/core.cpp
$(SC)/$(1)/$(2)/bench: $(SC)/$(1).o $(SC)/$(1)/$(2)/core.o $(SC)/runtime.o $(LIBGOLDPIN)
	$$(SC_LINK)
endef
$(foreach core,$(SC_CORES),$(eval $(call sc_bench,$(patsubst %/,%,$(dir $(core))),$(notdir $(core)))))

$(SC)/tlm/bench: $(SC)/tlm.o $(LIBGOLDPIN)
	@mkdir -p $(@D)
	$(SC_LINK)

$(SC)/example.o: docs/systemc.md $(SC_INSTALLED) | packages-test
	sed -n '/^```cpp$$/,/^```$$/{/^```/!p}' $< >$(@:.o=.cpp)
	$(CXX) $(SC_FLAGS) -Wall -Wextra -MMD -MP -c $(@:.o=.cpp) -o $@

$(SC)/example: $(SC)/example.o $(LIBGOLDPIN)
	$(SC_LINK)

# The analyzer would spend its time inside SystemC.
$(BUILD)/lint/tb/systemc/%.cpp.ok: tb/systemc/%.cpp $(HEADERS) $(SC_INSTALLED) .clang-tidy | packages-lint packages-test
	@mkdir -p $(@D)
	$(CXX) $(SC_FLAGS) -isystem $(SC)/$*/right -Wall -Wextra -Werror -fsyntax-only $<
	clang-tidy --quiet --header-filter=/systemc/ --checks='-clang-analyzer-*' $< -- \
	    $(SC_FLAGS) -isystem $(SC)/$*/right 2>/dev/null
	@touch $@
