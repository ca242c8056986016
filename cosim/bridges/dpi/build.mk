DPI_SOURCES := $(wildcard cosim/bridges/dpi/*.c)
DPI_MODULES := $(wildcard cosim/bridges/dpi/*.sv*)
DPI_LIBRARY := $(BUILD)/libgoldpin-dpi.so
# For svdpi.h, which is the same in every simulator.
DPI_FLAGS = -isystem $(shell verilator --getenv VERILATOR_ROOT)/include/vltstd

all: $(DPI_LIBRARY)

$(call objects,$(DPI_SOURCES)): PART_FLAGS = $(COSIM_FLAGS) $(DPI_FLAGS)
$(call objects,$(DPI_SOURCES)): | packages-build

# With no SONAME, a simulation that is linked with its path finds it there, and needs no other flag.
$(DPI_LIBRARY): $(call objects,$(DPI_SOURCES) $(filter-out %/main.c,$(COSIM_SOURCES))) \
    $(BUILD)/source_digest.c $(LIBGOLDPIN) cosim/bridges/dpi/exports.map
	$(CC) $(CFLAGS) $(LDFLAGS) -fPIC -shared -Wl,-z,defs,--gc-sections,--version-script=$(filter %.map,$^) \
	    $(filter-out %.map,$^) $(COSIM_LIBS) -o $@
