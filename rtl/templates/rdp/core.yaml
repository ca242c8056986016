# Goldpin's docs/manifest.md lists the keys.
socket: rdp
top: wrapper
sources:
  - wrapper.sv
  # - your core's files or file lists, by their paths from this folder
# level: bus    # if it keeps the model's schedule; by default memory is compared at each full sync
