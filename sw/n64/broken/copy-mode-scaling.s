# Stretches a texture to twice its size in copy mode, which cannot scale from side to side.
.include "shell.inc"
begin_list "COPY MODE SCALING"
    rdp_modes COPY
    rdp_texture_image stripes-UNCACHED, 16
    rdp_tile 32
    rdp_load_tile 16, 16
    rdp_texture_rectangle 100, 100, 132, 132, dsdx=2048, dtdy=512, inclusive=1
end_list

stripes:
    .rept 16 * 16 / 8
    .half 0xF801, 0xFC01, 0xFFC1, 0x07C1, 0x07FF, 0x003F, 0xF83F, 0xFFFF
    .endr
