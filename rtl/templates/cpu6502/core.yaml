# Goldpin's docs/manifest.md lists the keys.
socket: cpu6502
top: wrapper
sources:
  - wrapper.sv
  # - your core's files or file lists, by their paths from this folder
# latency: {read: 1}    # if data comes a clock after the address, as from a block RAM
# decimal: true         # for a stock 6502
