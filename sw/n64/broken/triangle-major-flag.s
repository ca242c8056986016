# The triangle (150, 120), (160, 170), (250, 190). Its middle vertex is to the right of the top one,
# so the flag has been set; but the long edge is farther right still, and nothing is drawn.
.include "shell.inc"
begin_list "MAJOR FLAG"
    rdp_modes ONE_CYCLE|NO_DITHER
    rdp_combine FROM_PRIMITIVE
    rdp_primitive_color 0xE8E8F8
    .half 0x0880, 190 * 4, 170 * 4, 120 * 4
    .word 160 << 16, (90 << 16) / 20
    .word 150 << 16, (100 << 16) / 70
    .word 150 << 16, (10 << 16) / 50
end_list
