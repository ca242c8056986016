socket: cpu6502
top: mishap
sources: [mishap.sv, ../../../rtl/nes/cpu/cpu.sv]
