# The RSP makes each rectangle's commands: a city at night, and its reflection in translucent ones.
.include "graphics.inc"
.include "art.inc"
rom "RECTANGLE"

SHORE = 184

.macro tower left, width, height, rgb
    draw_rectangle \left, SHORE-\height, \left+\width, SHORE, \rgb
    draw_rectangle \left, SHORE+2, \left+\width, SHORE+\height/3, \rgb, 0x90
    y = SHORE - \height + 6
    .rept (\height - 8) / 10
        x = \left + 4
        .rept (\width - 4) / 8
            seed = (seed * 75 + 74) % 65537
            .if seed % 5 < 3
                draw_rectangle x, y, x+4, y+5, 0xF8D070, 0xFF-seed%3*0x50
                draw_rectangle x-1, SHORE+(SHORE-y)/3, x+5, SHORE+(SHORE-y)/3+1, 0xF8D070, 0x50
            .endif
            x = x + 8
        .endr
        y = y + 10
    .endr
.endm

still_scene
    set_screen
    clear_screen 0x484078
    y = 0
    .rept SHORE / 8
        mix color, 0x101848, 0xFF9878, y*y, (SHORE-8)*(SHORE-8)
        draw_rectangle 0, y, SCREEN_WIDTH, y+8, color
        y = y + 8
    .endr

    seed = 1
    .rept 40                            # stars
        seed = (seed * 75 + 74) % 65537
        x = seed % SCREEN_WIDTH
        y = seed / SCREEN_WIDTH % 90
        draw_rectangle x, y, x+1, y+1, 0xFFFFFF, 0xF0-2*y
    .endr
    x = -10
    .rept 14                            # far towers, in the haze
        seed = (seed * 75 + 74) % 65537
        draw_rectangle x, SHORE-24-seed%64, x+28, SHORE, 0x383068, 0x70
        x = x + 24
    .endr

    tower -8, 44, 76, 0x181830
    tower 42, 36, 116, 0x101028
    tower 84, 44, 62, 0x202040
    tower 134, 44, 148, 0x101028
    draw_rectangle 148, SHORE-156, 164, SHORE-148, 0x101028
    draw_rectangle 155, SHORE-172, 157, SHORE-156, 0x101028
    draw_rectangle 155, SHORE-174, 157, SHORE-172, 0xF84040
    tower 184, 36, 92, 0x181830
    tower 226, 52, 54, 0x202040
    tower 284, 44, 108, 0x101028
    draw_rectangle 0, SHORE, SCREEN_WIDTH, SHORE+2, 0x080818
scene_end:
