# What the broken programs share.
.include "rom.inc"

# A whole program, whose list clears the screen and goes on with what follows, up to `end_list`.
.macro begin_list title:req, image=FRAME_0
    rom "\title"
main:
    run_list list, list_end
    li $a0, \image
    jal show_frame
    b idle

    .data
list:
    rdp_color_image \image
    rdp_scissor
    rdp_modes FILL
    rdp_fill_color 0x203048
    rdp_rectangle 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT
    rdp_sync_pipe
.endm

.macro end_list
    rdp_sync_full
list_end:
.endm
