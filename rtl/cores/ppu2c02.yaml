socket: ppu2c02
top: ppu2c02_core
sources:
  - ppu2c02_core.sv
  - ../nes/ppu/ppu.sv
  - ../nes/ppu/ppu_access.sv
  - ../nes/ppu/ppu_background.sv
  - ../nes/ppu/ppu_beam.sv
  - ../nes/ppu/ppu_oam.sv
  - ../nes/ppu/ppu_open_bus.sv
  - ../nes/ppu/ppu_pixel.sv
  - ../nes/ppu/ppu_scroll.sv
  - ../nes/ppu/ppu_sprites.sv
  - ../nes/ppu/ppu_status.sv
  - load/model_state.sv
  - load/load_ppu.sv
includes:
  - ../nes/ppu
