PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
OAMADDR   = $2003
OAMDATA   = $2004
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
PULSE1    = $4000
PULSE2    = $4004
TRIANGLE  = $4008
DMC_FREQ  = $4010
OAMDMA    = $4014
APU_STATUS = $4015
PAD1      = $4016
APU_FRAME = $4017

CTRL_NMI    = $80
CTRL_SPRITES_AT_1000 = $08
MASK_RENDER = $1E
MASK_BACKGROUND = $0A
FRAME_NO_IRQ = $40

; As read_pad leaves them
BUTTON_A     = $80
BUTTON_B     = $40
BUTTON_UP    = $08
BUTTON_DOWN  = $04
BUTTON_LEFT  = $02
BUTTON_RIGHT = $01

NAMETABLE = $2000
PALETTE   = $3F00

SPRITE_BEHIND = $20
SPRITE_FLIP_X = $40
SPRITE_FLIP_Y = $80

.struct Sprite
    top       .byte
    tile      .byte
    attribute .byte
    left      .byte
.endstruct

.struct Channel
    control     .byte
    sweep       .byte
    period_low  .byte
    period_high .byte   ; with the length; a write starts the note
.endstruct

.macro ppu_address address
    lda #>(address)
    sta PPUADDR
    lda #<(address)
    sta PPUADDR
.endmacro

.macro push_registers
    pha
    txa
    pha
    tya
    pha
.endmacro

.macro pull_registers
    pla
    tay
    pla
    tax
    pla
.endmacro

; Needs OAMADDR at 0. Uses A and X, and leaves the scroll to be set again.
.macro send_oam_and_palette sprites, colors
    .local next
    lda #>sprites
    sta OAMDMA
    ppu_address PALETTE
    ldx #0
next:
    lda colors,x
    sta PPUDATA
    inx
    cpx #32
    bne next
.endmacro
