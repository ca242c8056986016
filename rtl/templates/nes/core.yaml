# Goldpin's docs/manifest.md lists the keys.
socket: nes
top: wrapper
sources:
  - wrapper.sv
  # - your core's files or file lists, by their paths from this folder
# `goldpin doctor` finds these.
# latency: {pixel: 3, vram: 0}
# power_on: {alignment: 0, line: 0, dot: 21}
