MODEL_SOURCES := $(call find,cmodel,*.c)
# No vector is passed from one file to another, so its calling convention does not matter.
MODEL_FLAGS := -Icmodel/include -Wno-psabi
LIBGOLDPIN := $(BUILD)/libgoldpin.a
# Callers own the model's structs, so any release but a patch may break the binary interface.
SONAME := libgoldpin.so.$(basename $(VERSION))
SHARED_LIBGOLDPIN := $(BUILD)/$(SONAME)

.PHONY: lib
lib: $(LIBGOLDPIN) $(SHARED_LIBGOLDPIN)

$(call objects,$(MODEL_SOURCES)): PART_FLAGS = $(MODEL_FLAGS) -O3
$(call objects,$(MODEL_SOURCES)): cmodel/build.mk

# The library alone is built with whatever compiler the user has.
ifneq ($(filter-out clean lib install-lib,$(or $(MAKECMDGOALS),all)),)
$(call objects,$(MODEL_SOURCES)): | packages-compiler
endif

ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null || echo $$(uname -m)-)),)
AVX2_FLAGS := -mavx2
endif
$(call objects,$(filter %/avx2.c,$(MODEL_SOURCES))): PART_FLAGS += $(AVX2_FLAGS)

$(LIBGOLDPIN): $(call objects,$(MODEL_SOURCES))
	rm -f $@
	$(AR) rcs $@ $^

# What the public headers declare, and nothing else.
$(BUILD)/libgoldpin.map: $(wildcard cmodel/include/goldpin/*.h)
	@mkdir -p $(@D)
	@{ echo '{ global:'; \
	    grep -hvE '^(static|typedef|[^a-z])' $^ | grep -oP 'gp_\w+(?=[([])' | sed 's/$$/;/'; \
	    echo 'local: *; };'; } >$@

$(SHARED_LIBGOLDPIN): $(call objects,$(MODEL_SOURCES)) $(BUILD)/libgoldpin.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared $(filter %.o,$^) -o $@ \
	    -Wl,-soname,$(SONAME),--version-script=$(BUILD)/libgoldpin.map,-Bsymbolic-functions
