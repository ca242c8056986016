# `make libretro` builds the core and the file that describes it to a front end.
LIBRETRO := cosim/bridges/libretro
LIBRETRO_SOURCES := $(wildcard $(LIBRETRO)/*.c)
LIBRETRO_CORE := $(BUILD)/goldpin_libretro.so
LIBRETRO_INFO := $(BUILD)/goldpin_libretro.info

.PHONY: libretro
libretro: $(LIBRETRO_CORE) $(LIBRETRO_INFO)
test-inputs: libretro

$(call objects,$(LIBRETRO_SOURCES)): PART_FLAGS = $(COSIM_FLAGS)
$(call objects,$(LIBRETRO_SOURCES)): | packages-build

# All that includes libretro.h.
LIBRETRO_USERS := $(LIBRETRO_SOURCES) $(wildcard tb/*/libretro_*.c)
$(call objects,$(LIBRETRO_USERS) $(LIBRETRO_USERS:%=sanitize/%)) $(LIBRETRO_USERS:%=$(BUILD)/lint/%.ok): \
    | packages-libretro

# From an archive, the linker takes only the readers and outputs that the core uses.
$(BUILD)/$(LIBRETRO)/shared.a: $(call objects,$(filter cosim/base/% cosim/files/% cosim/sockets/n64/% \
    cosim/sockets/rdp/%,$(COSIM_SOURCES)))
	@mkdir -p $(@D) && rm -f $@
	$(AR) rcsT $@ $^

$(LIBRETRO_CORE): $(call objects,$(LIBRETRO_SOURCES)) $(BUILD)/$(LIBRETRO)/shared.a $(LIBGOLDPIN) \
    $(LIBRETRO)/exports.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared $(filter-out %.map,$^) \
	    -Wl,--version-script=$(LIBRETRO)/exports.map,-z,defs,--as-needed $(COSIM_LIBS) -o $@

$(LIBRETRO_INFO): $(LIBRETRO)/goldpin_libretro.info cmodel/include/goldpin/version.h
	@mkdir -p $(@D)
	sed s/@VERSION@/$(VERSION)/ $< >$@
