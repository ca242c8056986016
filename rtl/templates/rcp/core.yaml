# Goldpin's docs/manifest.md lists the keys.
socket: rcp
top: wrapper
sources:
  - wrapper.sv
  # - your core's files or file lists, by their paths from this folder
# level: instr    # if the chips have schedules of their own
