# The RSP rotates and projects a cut stone. It is convex, so leaving out the faces that look away
# is enough, and there is no depth buffer.
.include "graphics.inc"
.include "art.inc"
rom "ROTATION"

.macro corner radius, height, degrees, rgb
    polar x, z, \radius, \degrees
    vertex x, \height, z, \rgb
.endm

.macro table degrees, rgb
    corner 760, -760, angle+\degrees, \rgb
.endm

.macro girdle degrees, rgb
    corner 1300, -300, angle+\degrees, \rgb
.endm

# An eighth of the stone. Seen from outside, each face goes clockwise.
.macro facets light, dark
    mix pale, \light, 0xFFFFFF, 1, 2
    mix deep, \dark, 0x401000, 1, 2
    corner 0, -760, 0, 0xFFFFF0
    table 67, pale
    table 22, \light

    table 22, pale
    table 67, \light
    girdle 45, \dark

    table 22, 0xFFFFF0
    girdle 45, pale
    girdle 0, \light

    girdle 0, \light
    girdle 45, \dark
    corner 0, 1150, 0, deep
    angle = angle + 45
.endm

spinning_scene spinning, spin
    set_screen
    load_texture dusk, 1, DUSK_HEIGHT
    draw_texture 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, smooth=1
spinning:
    draw_mesh stone, stone_end, y=-100, z=3900, about_x=4000, about_z=1500, culls=1
scene_end:

stone:
    angle = 0
    .rept 4
        facets 0xF8D040, 0xD08818
        facets 0xE8A020, 0xA05810
    .endr
stone_end:

spin:
    .half 70, 260, 0
    dusk_texels
