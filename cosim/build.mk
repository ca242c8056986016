COSIM_SOURCES := $(call find,cosim,*.c)
COSIM_PACKAGES := glib-2.0 jansson libpng yaml-0.1 libarchive sndfile zlib
# Expanded late, because the packages may only just have been installed.
COSIM_FLAGS = $(MODEL_FLAGS) -Icosim -D_DEFAULT_SOURCE \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(COSIM_PACKAGES)))
COSIM_LIBS = $(shell pkg-config --libs $(COSIM_PACKAGES)) -ldl -lm
GOLDPIN := $(BUILD)/goldpin

$(call objects,$(COSIM_SOURCES)): PART_FLAGS = $(COSIM_FLAGS)
$(call objects,$(COSIM_SOURCES)): | packages-build

$(GOLDPIN): $(call objects,$(COSIM_SOURCES)) $(LIBGOLDPIN)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COSIM_LIBS) -o $@
