# RDP commands as data, for the CPU's programs and the RSP's alike. Places are in whole pixels or
# texels, and a rectangle leaves out its right and bottom edges. Addresses are physical.
.ifndef .Lrdp_included
.Lrdp_included = 1

SCREEN_WIDTH = 320
SCREEN_HEIGHT = 240

FORMAT_RGBA16 = 0x02            # the format above the size
FORMAT_RGBA32 = 0x03
FORMAT_I8 = 0x11

# rdp_modes
ONE_CYCLE = 0 << 52
TWO_CYCLE = 1 << 52
COPY = 2 << 52
FILL = 3 << 52
BILINEAR = 1 << 45
RGB_TEXELS = 3 << 42            # without this, texels go through the YUV conversion
DITHER = 0x3 << 36              # of colour, by the magic square
NO_DITHER = 0xF << 36
Z_COMPARE = 1 << 4
Z_UPDATE = 1 << 5
TRANSLUCENT = 0x00504240        # blends with the picture, by alpha
ANTIALIAS = 0x00552048          # blends an edge with the picture, by coverage
FULL_COVERAGE = 2 << 8          # leaves the VI no edge to smooth

# rdp_combine
FROM_TEXTURE = 1
FROM_PRIMITIVE = 3
FROM_SHADE = 4

FARTHEST = 0xFFFCFFFC           # the fill colour that resets a depth buffer

.macro rdp_command opcode:req, fields=0
    .quad (\opcode) << 56 | (\fields)
.endm

.macro rdp_sync_load
    rdp_command 0x26
.endm

.macro rdp_sync_pipe
    rdp_command 0x27
.endm

.macro rdp_sync_tile
    rdp_command 0x28
.endm

.macro rdp_sync_full
    rdp_command 0x29
.endm

.macro rdp_modes modes:req
    rdp_command 0x2F, "\modes"
.endm

# Both cycles pass one input through: (0 - 0) * 0 + source.
.macro rdp_combine source:req
    rdp_command 0x3C, "0xFFFFFFFFFC7038 | (\source) * 0x8241"
.endm

.macro rdp_fill_word word:req
    rdp_command 0x37, "\word"
.endm

# Colours are 0xRRGGBB.
.macro rgba16 symbol:req, rgb:req
    \symbol = ((\rgb) >> 8 & 0xF800) | ((\rgb) >> 5 & 0x7C0) | ((\rgb) >> 2 & 0x3E) | 1
.endm

.macro rdp_fill_color rgb:req
    rgba16 .Lpixel, "\rgb"
    rdp_fill_word .Lpixel*0x10001
.endm

.macro rdp_primitive_color rgb:req
    rdp_command 0x3A, "(\rgb) << 8 | 0xFF"
.endm

.macro _rdp_image opcode, address, format, width
    .word \opcode << 24 | (\format) << 19 | ((\width) - 1), \address
.endm

.macro rdp_color_image address:req, format=FORMAT_RGBA16, width=SCREEN_WIDTH
    _rdp_image 0x3F, "\address", \format, \width
.endm

.macro rdp_depth_image address:req
    _rdp_image 0x3E, "\address", 0, 1
.endm

.macro rdp_texture_image address:req, width:req, format=FORMAT_RGBA16
    _rdp_image 0x3D, "\address", \format, \width
.endm

# Two corners, in quarters.
.macro _rdp_corners opcode, x0, y0, x1, y1, tile=0
    .word \opcode << 24 | (\x0) << 12 | (\y0), (\tile) << 24 | (\x1) << 12 | (\y1)
.endm

.macro rdp_scissor left=0, top=0, right=SCREEN_WIDTH, bottom=SCREEN_HEIGHT
    _rdp_corners 0x2D, (\left)*4, (\top)*4, (\right)*4, (\bottom)*4
.endm

# Fill and copy modes draw the pixels on the far edges too, so there `inclusive` must be 1.
.macro rdp_rectangle left:req, top:req, right:req, bottom:req, inclusive=1
    _rdp_corners 0x36, (\right-\inclusive)*4, (\bottom-\inclusive)*4, (\left)*4, (\top)*4
.endm

# The steps are in 1024ths of a texel.
.macro rdp_texture_rectangle left:req, top:req, right:req, bottom:req, dsdx=1024, dtdy=1024, inclusive=0
    _rdp_corners 0x24, (\right-\inclusive)*4, (\bottom-\inclusive)*4, (\left)*4, (\top)*4
    .half 0, 0, \dsdx, \dtdy
.endm

# A tile at the start of TMEM, clamped at its edges.
.macro rdp_tile row_bytes:req, format=FORMAT_RGBA16, tile=0
    .word 0x35 << 24 | (\format) << 19 | ((\row_bytes) + 7) / 8 << 9, (\tile) << 24 | 0x80200
.endm

.macro rdp_load_tile width:req, height:req, tile=0
    _rdp_corners 0x34, 0, 0, (\width-1)*4, (\height-1)*4, \tile
.endm

# ---- Triangles, set up by the assembler.

.macro _rdp_slope slope, across, down
    \slope = 0
    .if \down
        \slope = (\across) * 0x10000 / (\down)
    .endif
.endm

.macro _rdp_sorted_triangle x0, y0, x1, y1, x2, y2
    .Lmid_x = (\x1) - (\x0)
    .Lmid_y = (\y1) - (\y0)
    .Llow_x = (\x2) - (\x0)
    .Llow_y = (\y2) - (\y0)
    .Larea = .Lmid_x * .Llow_y - .Llow_x * .Lmid_y      # above 0 if the long edge is on the left
    _rdp_slope .Lslope_h, .Llow_x, .Llow_y
    _rdp_slope .Lslope_m, .Lmid_x, .Lmid_y
    _rdp_slope .Lslope_l, .Llow_x-.Lmid_x, .Llow_y-.Lmid_y
    .half 0x0800 | ((.Larea > 0) & 0x80), (\y2) * 4, (\y1) * 4, (\y0) * 4
    .word (\x1) << 16, .Lslope_l, (\x0) << 16, .Lslope_h, (\x0) << 16, .Lslope_m
.endm

.macro rdp_triangle x0:req, y0:req, x1:req, y1:req, x2:req, y2:req
    .if (\y0) > (\y1)
        rdp_triangle \x1, \y1, \x0, \y0, \x2, \y2
    .elseif (\y1) > (\y2)
        rdp_triangle \x0, \y0, \x2, \y2, \x1, \y1
    .else
        _rdp_sorted_triangle \x0, \y0, \x1, \y1, \x2, \y2
    .endif
.endm

.endif
