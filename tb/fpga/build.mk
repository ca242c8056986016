# `make synth`: what the RTL takes of an FPGA. docs/fpga.md gives the method.
FPGA := $(BUILD)/fpga

.PHONY: synth
synth: | packages-fpga
include tb/fpga/checks.mk
