# Arithmetic that the assembler does for the samples' pictures. Each macro sets its first symbols.

# The colour `part` of the way from one to another, out of `whole`.
.macro mix result:req, from:req, to:req, part:req, whole:req
    .Lmixed = 0
    .irp shift, 0, 8, 16
        .Lsum = ((\from) >> \shift & 0xFF) * ((\whole) - (\part)) + ((\to) >> \shift & 0xFF) * (\part)
        .Lmixed = .Lmixed | (.Lsum / (\whole)) << \shift
    .endr
    \result = .Lmixed
.endm

# Bhaskara's approximation, good to 0.2% of the radius.
.macro _sine result, radius, degrees
    .Langle = ((\degrees) % 360 + 360) % 360
    .Lbulge = .Langle % 180 * (180 - .Langle % 180)
    \result = ((\radius) * 8 * .Lbulge / (40500 - .Lbulge) + 1) / 2 * (1 - .Langle / 180 * 2)
.endm

# A point on a circle about 0, clockwise from the top.
.macro polar x:req, y:req, radius:req, degrees:req
    _sine \x, \radius, \degrees
    _sine \y, \radius, \degrees-90
.endm

.macro square_root result:req, square:req
    \result = 1024
    .rept 12
        \result = (\result + (\square) / \result + 1) / 2
    .endr
.endm

.macro texels colors:vararg
    .irp rgb, \colors
        rgba16 .Ltexel, \rgb
        .half .Ltexel
    .endr
.endm

# A texture one texel wide and DUSK_HEIGHT high, to stretch behind a scene.
DUSK_HEIGHT = 8
.macro dusk_texels
    .balign 8
dusk:
    texels 0x080818, 0x101028, 0x181838, 0x202050, 0x382860, 0x282048, 0x181830, 0x101020
.endm
