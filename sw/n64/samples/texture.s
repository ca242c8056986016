# One texture of 16 by 16, at its own size, magnified, filtered and stretched.
.include "graphics.inc"
.include "art.inc"
rom "TEXTURED RECTANGLE"

ink_o = 0x185848                # board
ink_x = 0x287860                # track
ink_Y = 0xF8D050                # pin
ink_y = 0xB88020
ink_M = 0x202028                # package
ink_H = 0x505060
ink_W = 0xF0F0F0

.macro row inks
    .irpc ink, \inks
        texels ink_\ink
    .endr
.endm

.macro framed left, top, right, bottom, smooth=0
    draw_rectangle \left+2, \top+2, \right+5, \bottom+5, 0x000000, 0x80
    draw_rectangle \left-1, \top-1, \right+1, \bottom+1, 0xE8E0C8
    draw_texture \left, \top, \right, \bottom, \smooth
.endm

still_scene
    set_screen
    load_texture dusk, 1, DUSK_HEIGHT
    draw_texture 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, smooth=1
    load_texture chip, 16, 16
    framed 24, 20, 152, 148
    framed 168, 20, 296, 148, smooth=1
    framed 24, 184, 40, 200
    framed 52, 176, 84, 208
    framed 96, 164, 152, 220
    framed 168, 168, 296, 216
scene_end:

chip:
    row ooooxoxooxoxoooo
    row oxooYoYooYoYooxo
    row ooooyoyooyoyoooo
    row oooHHHHHHHHHMooo
    row xYyHWMMMMMMMMyYx
    row oooHMMYYYYMMMooo
    row xYyHMYMMMMMMMyYx
    row oooHMYMMYYYMMooo
    row oooHMYMMMMYMMooo
    row xYyHMYMMMMYMMyYx
    row oooHMMYYYYMMMooo
    row xYyHMMMMMMMMMyYx
    row oooMMMMMMMMMMooo
    row ooooyoyooyoyoooo
    row oxooYoYooYoYooxo
    row ooooxoxooxoxoooo

    dusk_texels
