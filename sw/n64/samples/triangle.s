# The RSP sets up shaded triangles. A wheel has them in every attitude, and its rays are slivers
# that run off the screen.
.include "graphics.inc"
.include "art.inc"
rom "TRIANGLE"

BACKGROUND = 0x101020

# In pixels from the middle of the screen, placed to a quarter of one.
.macro spoke radius, degrees, rgb
    polar x, y, 4*\radius, \degrees
    vertex 2*SCREEN_WIDTH+x, 2*SCREEN_HEIGHT+y, 0, \rgb
.endm

.macro sector rgb, next
    mix between, \rgb, \next, 1, 2
    draw_triangle
    spoke 70, angle+15, between
    spoke 230, angle+13, BACKGROUND
    spoke 230, angle+17, BACKGROUND

    draw_triangle
    spoke 0, 0, 0xFFFFFF
    spoke 72, angle, \rgb
    spoke 72, angle+30, \next

    mix shadow, \rgb, BACKGROUND, 1, 2
    draw_triangle
    spoke 78, angle+11, shadow
    spoke 78, angle-11, \rgb
    spoke 112, angle, \rgb
    angle = angle + 30
.endm

.macro wheel rgb, next, rest:vararg
    sector \rgb, \next
    .ifnb \rest
        wheel \next, \rest
    .endif
.endm

still_scene
    set_screen
    clear_screen BACKGROUND
    angle = 0
    wheel 0xF82020, 0xF88010, 0xF8E010, 0x90E820, 0x20D840, 0x10E0A0, 0x10D8F0
    wheel 0x10D8F0, 0x1880F8, 0x3030F8, 0x9028F8, 0xE820E8, 0xF82088, 0xF82020
scene_end:
