MODEL_SOURCES := $(call find,cmodel,*.c)
# No vector is passed from one file to another, so its calling convention does not matter.
MODEL_FLAGS := -Icmodel/include -Wno-psabi
LIBGOLDPIN := $(BUILD)/libgoldpin.a

$(call objects,$(MODEL_SOURCES)): PART_FLAGS = $(MODEL_FLAGS) -O3
$(call objects,$(MODEL_SOURCES)): cmodel/build.mk | packages-compiler

ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null || echo $$(uname -m)-)),)
AVX2_FLAGS := -mavx2
endif
$(call objects,$(filter %/avx2.c,$(MODEL_SOURCES))): PART_FLAGS += $(AVX2_FLAGS)

$(LIBGOLDPIN): $(call objects,$(MODEL_SOURCES))
	rm -f $@
	$(AR) rcs $@ $^
