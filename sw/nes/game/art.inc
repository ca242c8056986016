; The game's tiles, screen, colours and sprite shapes.
.include "lib/tiles.inc"

HEART = 'a'
GOLD_AT     = NAMETABLE + 3 * 32 + 3
HEARTS_AT   = NAMETABLE + 3 * 32 + 11
DISTANCE_AT = NAMETABLE + 3 * 32 + 24

; a heart, b rule, c-e plain colours, f-i fades between them
tiles 'a', \
    ".22.22.. ........ 11111111 22222222 33333333 11111111 22222222 22222222 33333333", \
    "2322222. ........ 11111111 22222222 33333333 11111111 11111111 22222222 22222222", \
    "2222222. ........ 11111111 22222222 33333333 11111111 22222222 22222222 33333333", \
    "2222222. ........ 11111111 22222222 33333333 22222222 22222222 33333333 33333333", \
    ".22222.. 11111111 11111111 22222222 33333333 11111111 11111111 22222222 22222222", \
    "..222... 11111111 11111111 22222222 33333333 11111111 22222222 22222222 33333333", \
    "...2.... 11111111 11111111 22222222 33333333 22222222 22222222 33333333 33333333", \
    "........ ........ 11111111 22222222 33333333 11111111 22222222 22222222 33333333"
; j-k stars, l-o moon, p-q slopes, r pine
tiles 'j', \
    "11111111 11111111 11111333 33111111 33333111 11111111 3333333. .3333333 333.3333", \
    "11111111 11131111 11133333 11111111 33333311 11111111 333333.. ..333333 333.3333", \
    "11111111 11131111 11333331 11111111 33333331 11111113 33333... ...33333 33...333", \
    "11111311 13333311 13333311 11111111 13333333 11111333 3333.... ....3333 33...333", \
    "11111111 11131111 13333311 11111111 13333333 33333331 333..... .....333 3.....33", \
    "11111111 11131111 33333111 11111111 11333333 33333311 33...... ......33 33...333", \
    "11111111 11111111 33333111 11111111 11133333 33333111 3....... .......3 3.....33", \
    "11111111 11111111 33333111 11111111 11111333 33311111 ........ ........ .......3"
; s lit window, t shore, u-v ripples
tiles 's', \
    "........ ........ 11111111 11111111", \
    "........ ........ 11111111 11111111", \
    "........ ........ 12222111 11111111", \
    "..33.33. ........ 11111111 11333331", \
    "..33.33. 11111111 11111111 11111111", \
    "........ ........ 11111111 11111111", \
    "........ 11111111 11111222 33311111", \
    "........ 11111111 11111111 11111111"

.enum
    TILE_DOT
    TILE_BALLOON_TOP
    TILE_BALLOON_MIDDLE
    TILE_BASKET
    TILE_COIN
    TILE_COIN_EDGE
    TILE_WING_UP
    TILE_WING_DOWN
.endenum
tiles 256 + TILE_DOT, \
    "1....... .....113 11133113 ....3.11 ..2222.. ...22... 11....1. ......1.", \
    "........ ...13113 11133113 ....3... .233221. ..2321.. 1111..11 ......11", \
    "........ ..133113 11133113 .....3.. 23221221 ..2321.. 11111131 ...11131", \
    "........ .1133113 .1133113 .....3.. 23221221 ..2221.. .1111111 .1111111", \
    "........ .1331113 .1113113 ....2222 22221221 ..2221.. .1.11111 11111111", \
    "........ 11331113 ..113313 ....2222 22221221 ..2221.. ....1.11 1111..11", \
    "........ 11331113 ...11313 .....222 .222221. ..2211.. .......1 11.....1", \
    "........ 11331113 ....1133 .....222 ..1111.. ...11... ........ 1......."

.macro attribute_row upper, lower
    .res 8, upper * $05 + lower * $50
.endmacro

.segment "RODATA"
scenery:
    .byte "                                "
    .byte "                                "
    .byte "   GOLD    LIVES        RANGE   "
    .byte "                                "
    .byte "                                "
    .byte "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
    .byte "ccjcccccccccjccccccccccccccccjcc"
    .byte "cccccckcccccccccccjcccclmccccccc"
    .byte "jccccccccccccccccccccccnoccccccc"
    .byte "cccccccccjccccckcccccccccccckccc"
    .byte "cccjccccccccccccccccjccccccccccc"
    .byte "ccccccccccccjcccccccccccccjccccc"
    .byte "ffffffffffffffffffffffffffffffff"
    .byte "gggggggggggggggggggggggggggggggg"
    .byte "cccccccccccccccccccccccccccccccc"
    .byte "ffffffffffffffffffffffffffffffff"
    .byte "gggggggggggggggggggggggggggggggg"
    .byte "dddddddddddddddddddddddddddddddd"
    .byte "hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh"
    .byte "iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii"
    .byte "eeeeepqeeeeeeeeeeeeeeeeeeeeeeeee"
    .byte "eeeep  qeeeeeeeeeeeeepqeeeeeeeee"
    .byte "eeep    qpqeeeeeeeeep  qeepqeeee"
    .byte "rrp        qrrerrrep    qp  qrer"
    .byte "                                "
    .byte "  s         s s  s            s "
    .byte "tttttttttttttttttttttttttttttttt"
    .byte "cuvccuccccucvcvccvcucccucccuccvc"
    .byte "cccucccuccccuvccucccccucccucccuc"
    .byte "uccccuccccucccccccuccccccuccuccc"
    attribute_row 0, 0
    attribute_row 0, 1
    attribute_row 1, 1
    attribute_row 1, 2
    attribute_row 2, 2
    attribute_row 2, 2
    attribute_row 3, 3
    attribute_row 3, 3

colors:
    .byte $0F, $27, $16, $30    ; status bar
    .byte $0F, $02, $03, $30    ; night
    .byte $0F, $03, $14, $26    ; sunset
    .byte $0F, $02, $12, $27    ; lake
    .byte $0F, $16, $17, $30    ; balloon
    .byte $0F, $17, $27, $38    ; coin
    .byte $0F, $00, $0F, $38    ; bat
    .byte $0F, $0F, $0F, $0F

END_OF_SHAPE = $FF

.macro mirrored top, tile, palette
    .byte top, tile, palette, 0
    .byte top, tile, palette | SPRITE_FLIP_X, 8
.endmacro

; Each is a list of Sprite, placed relative to the pen.
shapes:
shape_sprite_0:  .byte SPLIT_LINE - 1, TILE_DOT, SPRITE_BEHIND, 64, END_OF_SHAPE
shape_balloon:   mirrored 0, TILE_BALLOON_TOP, 0
                 mirrored 8, TILE_BALLOON_MIDDLE, 0
                 mirrored 16, TILE_BASKET, 0
                 .byte END_OF_SHAPE
shape_coin:      .byte 0, TILE_COIN, 1, 0, END_OF_SHAPE
shape_coin_edge: .byte 0, TILE_COIN_EDGE, 1, 0, END_OF_SHAPE
shape_bat_up:    mirrored 0, TILE_WING_UP, 2
                 .byte END_OF_SHAPE
shape_bat_down:  mirrored 0, TILE_WING_DOWN, 2
                 .byte END_OF_SHAPE

thing_shapes:
    .byte shape_coin - shapes, shape_bat_up - shapes
    .byte shape_coin_edge - shapes, shape_bat_down - shapes
