# Goldpin's docs/manifest.md lists the keys.
socket: rsp
top: wrapper
sources:
  - wrapper.sv
  # - your core's files or file lists, by their paths from this folder
# level: instr    # for a core with a schedule of its own; result, if it has no retire port
