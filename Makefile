# `make` builds build/goldpin. docs/architecture.md lists the other goals.
# The rules for each part live beside it, in its build.mk.

BUILD := build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes
# The same objects go into programs and shared libraries. The second flag keeps calls inlined.
PIC := -fPIC -fno-semantic-interposition

VERSION := $(shell sed -n 's/^.define GP_VERSION "\(.*\)"/\1/p' cmodel/include/goldpin/version.h)

MAKEFLAGS += --no-builtin-rules -j$(shell nproc)
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

objects = $(patsubst %,$(BUILD)/%.o,$(basename $(1)))
find = $(sort $(shell find $(1) -name '$(2)'))

# packages-GROUP installs what a group of goals needs, if it is missing.
packages-%:
	@sh tb/packages.sh $*

include cmodel/build.mk cosim/build.mk rtl/build.mk sw/build.mk cosim/bridges/dpi/build.mk tb/build.mk
include cosim/bridges/libretro/build.mk

# Last, as it ships what the others make.
include cosim/package/build.mk

.PHONY: all clean
all: $(GOLDPIN) lib

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) $(PIC) $(CPPFLAGS) $(CFLAGS) $(PART_FLAGS) -MMD -MP -c $< -o $@

clean:
	rm -rf $(BUILD)

-include $(if $(wildcard $(BUILD)),$(call find,$(BUILD),*.d))
