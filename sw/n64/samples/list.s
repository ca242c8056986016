# The RSP hands the RDP a list that the assembler made: a compass rose.
.include "graphics.inc"
.include "art.inc"
rom "HARD-CODED LIST"

X = SCREEN_WIDTH / 2
Y = SCREEN_HEIGHT / 2

.macro disc radius, rgb
    rdp_sync_pipe
    rdp_primitive_color \rgb
    row = 1 - \radius
    .rept 2 * \radius - 1
        square_root reach, \radius*\radius-row*row
        rdp_rectangle X-reach, Y+row, X+reach, Y+row+1, inclusive=0
        row = row + 1
    .endr
.endm

# One side of each of `count` points.
.macro blades count, first, length, waist, side, rgb
    rdp_sync_pipe
    rdp_primitive_color \rgb
    angle = \first
    .rept \count
        polar tip_x, tip_y, \length, angle
        polar waist_x, waist_y, \waist, angle+\side
        rdp_triangle X, Y, X+tip_x, Y+tip_y, X+waist_x, Y+waist_y
        angle = angle + 360 / \count
    .endr
.endm

.macro points count, first, length, waist, light, dark
    blades \count, \first, \length, \waist, -45, \light
    blades \count, \first, \length, \waist, 45, \dark
.endm

still_scene
    set_screen
    clear_screen 0x102038
    call_list list, list_end
scene_end:

list:
    rdp_sync_pipe
    rdp_modes ONE_CYCLE|NO_DITHER|ANTIALIAS
    rdp_combine FROM_PRIMITIVE
    disc 92, 0xC89838
    disc 89, 0x102038
    disc 84, 0x204060
    points 8, 22, 66, 18, 0x78B0C8, 0x407898
    points 4, 45, 82, 24, 0xF0F0E8, 0x8898A8
    points 4, 0, 114, 28, 0xF8D060, 0xB07820
    points 1, 0, 114, 28, 0xF86850, 0xA82828
list_end:
