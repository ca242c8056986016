# `make synth-netlist` copies this to where the netlist is, with the other two sources.
socket: cpu6502
top: cpu6502_core
sources: [cpu6502_core.sv, cpu.v, cells_sim.v]
defines: NO_ICE40_DEFAULT_ASSIGNMENTS
reset_clocks: 2
