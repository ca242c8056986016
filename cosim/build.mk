COSIM_SOURCES := $(filter-out cosim/bridges/%,$(call find,cosim,*.c))
COSIM_PACKAGES := glib-2.0 jansson libpng yaml-0.1 libarchive sndfile zlib
# Expanded late, because the packages may only just have been installed.
COSIM_FLAGS = $(MODEL_FLAGS) -Icosim -D_DEFAULT_SOURCE \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(COSIM_PACKAGES)))
COSIM_LIBS = $(shell pkg-config --libs $(COSIM_PACKAGES)) -ldl -lm
GOLDPIN := $(BUILD)/goldpin

$(call objects,$(COSIM_SOURCES)): PART_FLAGS = $(COSIM_FLAGS)
$(call objects,$(COSIM_SOURCES)): cosim/build.mk | packages-build

# Shards are merged, and results reused, only between programs that were built from the same sources.
DIGESTED := $(filter-out cosim/bridges/%,$(call find,cmodel cosim,*.[ch]))
$(BUILD)/source_digest.c: $(DIGESTED)
	@mkdir -p $(@D)
	@echo "const char source_digest[] = \"$$(cat $(DIGESTED) | sha256sum | cut -c1-64)\";" >$@

$(GOLDPIN): $(call objects,$(COSIM_SOURCES)) $(BUILD)/source_digest.c $(LIBGOLDPIN)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -o $@
