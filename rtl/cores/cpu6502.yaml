socket: cpu6502
top: cpu6502_core
sources:
  - cpu6502_core.sv
  - ../nes/cpu/cpu.sv
  - ../nes/cpu/cpu_address.sv
  - ../nes/cpu/cpu_alu.sv
  - ../nes/cpu/cpu_control.sv
  - ../nes/cpu/cpu_decode.sv
  - ../nes/cpu/cpu_interrupts.sv
  - ../nes/cpu/cpu_registers.sv
  - ../nes/cpu/cpu_sequencer.sv
  - load/model_state.sv
  - load/load_cpu.sv
includes:
  - ../nes/cpu
