# The CPU hands the RDP a list, and the RSP stays halted.
.include "rom.inc"
rom "NO RSP"

main:
    run_list list, list_end
    li $a0, FRAME_0
    jal show_frame
    b idle

.data
list:
    rdp_color_image FRAME_0
    rdp_scissor
    rdp_modes FILL
    rdp_fill_color 0x4878C8
    rdp_rectangle 0, 0, 320, 170
    rdp_sync_pipe
    rdp_fill_color 0x785030
    rdp_rectangle 0, 170, 320, 240
    rdp_sync_pipe
    rdp_modes ONE_CYCLE|NO_DITHER
    rdp_combine FROM_PRIMITIVE
    rdp_primitive_color 0xE8E8F8
    rdp_triangle 120, 50, 220, 170, 30, 170
    rdp_sync_full
list_end:
