# What ships: `install`, `uninstall`, `dist` and `deb`. docs/install.md has the layout.
PREFIX ?= /usr/local
LIBDIR = $(PREFIX)/lib
PACKAGE := cosim/package
MANUAL := $(BUILD)/goldpin.1
PACKAGE_GOALS := install install-lib uninstall dist deb

.PHONY: $(PACKAGE_GOALS)

all: $(MANUAL)

$(MANUAL): $(PACKAGE)/manual.sh $(PACKAGE)/goldpin.1.in $(GOLDPIN)
	bash $< $(GOLDPIN) >$@

# The folders' names reach the scripts through the environment, so any name will do.
$(foreach name,PREFIX LIBDIR DESTDIR BUILD VERSION SONAME,\
    $(eval $(PACKAGE_GOALS): export $(name) := $$($(name))))

# Only `make libretro` and `make deb` fetch the core's headers; `install` takes it once it is built.
install: all $(if $(wildcard $(LIBRETRO_CORE))$(filter libretro,$(MAKECMDGOALS)),libretro)
	@bash $(PACKAGE)/install.sh install library program

install-lib: lib
	@bash $(PACKAGE)/install.sh install library

uninstall:
	@bash $(PACKAGE)/install.sh uninstall library program

dist:
	@bash $(PACKAGE)/dist.sh

deb: all libretro | packages-deb
	@bash $(PACKAGE)/deb.sh
