# Two triangles that pass through each other, turning above a floor. Each pixel has its own depth,
# so the line where they cross is drawn by nothing but the depth test.
.include "graphics.inc"
.include "art.inc"
rom "ROTATION WITH Z"

TILE = 1000

# The floor fades into the distance.
.macro floor_corner across, along
    mix color, 0x585090, 0x282048, rank+\along, 5
    vertex (file+\across)*TILE, 0, (rank+\along)*TILE, color
.endm

spinning_scene spinning, spin
    set_screen depth=DEPTH_BUFFER
    reset_depth
    load_texture dusk, 1, DUSK_HEIGHT
    draw_texture 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, smooth=1
    draw_mesh floor, floor_end, y=1500, z=3600
spinning:
    draw_mesh pair, pair_end, y=-100
scene_end:

pair:
    vertex -1500, 700, -600, 0xF83020
    vertex -300, -1200, -100, 0xF8E040
    vertex 1400, 500, 700, 0xF88020

    vertex -1400, -400, 800, 0x7030F8
    vertex 1300, -800, -600, 0x30E8F8
    vertex 300, 1100, -300, 0x2068F8
pair_end:

floor:
    rank = 0
    .rept 5
        file = -4 + rank % 2
        .rept 4
            floor_corner 0, 0
            floor_corner 1, 0
            floor_corner 1, 1
            floor_corner 0, 0
            floor_corner 1, 1
            floor_corner 0, 1
            file = file + 2
        .endr
        rank = rank + 1
    .endr
floor_end:

spin:
    .half 0, 220, 50
    dusk_texels
