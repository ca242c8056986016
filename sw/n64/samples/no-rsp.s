# The CPU hands the RDP a list, and the RSP stays halted: a sunset in filled rows and flat triangles.
.include "rom.inc"
.include "art.inc"
rom "NO RSP"

HORIZON = 168
SUN_X = 176
SUN_Y = 112
SUN_RADIUS = 44

.macro fill left, top, right, bottom, rgb
    rdp_sync_pipe
    rdp_fill_color \rgb
    rdp_rectangle \left, \top, \right, \bottom
.endm

.macro bands top, bottom, from, to
    row = \top
    .rept (\bottom - \top) / 4
        mix color, \from, \to, row-\top, \bottom-\top
        fill 0, row, SCREEN_WIDTH, row+4, color
        row = row + 4
    .endr
.endm

# A face in the light and a face in shadow, which meet on a ridge from the peak to `foot`.
.macro mountain left, peak_x, peak_y, foot, right, left_rgb, right_rgb
    rdp_sync_pipe
    rdp_primitive_color \left_rgb
    rdp_triangle \left, HORIZON, \peak_x, \peak_y, \foot, HORIZON
    rdp_sync_pipe
    rdp_primitive_color \right_rgb
    rdp_triangle \foot, HORIZON, \peak_x, \peak_y, \right, HORIZON
.endm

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
    bands 0, 88, 0x182058, 0xB04880
    bands 88, HORIZON, 0xB04880, 0xFFA850
    bands HORIZON, SCREEN_HEIGHT, 0x784078, 0x101840

    row = 1 - SUN_RADIUS
    .rept 2 * SUN_RADIUS - 1
        square_root reach, SUN_RADIUS*SUN_RADIUS-row*row
        mix color, 0xFFF8C0, 0xFFC050, row+SUN_RADIUS, 2*SUN_RADIUS
        fill SUN_X-reach, SUN_Y+row, SUN_X+reach, SUN_Y+row+1, color
        row = row + 1
    .endr

    ripple = 0
    .rept 11
        reach = 44 - 3 * ripple + ripple * 7 % 5 * 3
        row = HORIZON + 3 + 6 * ripple
        mix color, 0xFFC868, 0x985070, ripple, 11
        fill SUN_X-reach, row, SUN_X+reach, row+2, color
        ripple = ripple + 1
    .endr

    rdp_sync_pipe
    rdp_modes ONE_CYCLE|NO_DITHER|ANTIALIAS
    rdp_combine FROM_PRIMITIVE
    mountain 50, 118, 104, 132, 184, 0x583070, 0x984878
    mountain 178, 240, 116, 228, 300, 0x984878, 0x583070
    mountain -40, 52, 76, 76, 140, 0x282050, 0x603868
    mountain 226, 300, 92, 282, 380, 0x603868, 0x282050
    rdp_sync_full
list_end:
