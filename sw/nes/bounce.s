; A ball bounces over a scrolling grid; holding A stops it. The main loop prepares each frame in
; RAM, and the NMI handler sends it to the PPU.
.include "nes.inc"
.include "lib/startup.inc"

BALL_SIZE = 16
TILE_GRID = 1
TILE_BALL = 2
TILE_LETTERS = 3
TITLE_LENGTH = 7
TITLE_COLOR = 3

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "ZEROPAGE"
frame_ready: .res 1     ; set by the main loop, cleared by the NMI handler
frame_count: .res 1
buttons:     .res 1
position:    .res 2     ; X, then Y
velocity:    .res 2

.segment "OAM"
oam: .res 256

.segment "BSS"
palette: .res 32

.segment "CODE"
.proc reset
    start_console
    jsr draw_background
    ldx #31
:   lda first_palette,x
    sta palette,x
    dex
    bpl :-
    ldx #3
:   lda first_motion,x
    sta position,x
    dex
    bpl :-
    bit PPUSTATUS
    lda #CTRL_NMI
    sta PPUCTRL

main_loop:
    jsr read_pad
    lda buttons
    and #BUTTON_A
    bne :+
    jsr move_ball
:   jsr draw_ball
    jsr cycle_title_color
    inc frame_ready
:   lda frame_ready
    bne :-
    beq main_loop
.endproc

.proc nmi
    push_registers
    inc frame_count
    lda frame_ready
    beq done            ; a half-built frame is not shown

    bit PPUSTATUS
    lda #0
    sta OAMADDR
    send_oam_and_palette oam, palette

    ; PPUADDR shares its register with the scroll, so this comes last.
    lda #CTRL_NMI
    sta PPUCTRL
    lda frame_count
    lsr
    sta PPUSCROLL
    lda #0
    sta PPUSCROLL
    sta frame_ready
    lda #MASK_RENDER
    sta PPUMASK
done:
    pull_registers
.endproc                ; falls through
.proc irq
    rti
.endproc

.proc draw_background
    ppu_address NAMETABLE
    ldy #30
    lda #TILE_GRID
row:
    ldx #32
:   sta PPUDATA
    dex
    bne :-
    dey
    bne row
    ldx #64             ; attributes
:   sty PPUDATA
    dex
    bne :-
    ppu_address NAMETABLE + 5 * 32 + 16
    ldx #TILE_LETTERS
:   stx PPUDATA
    inx
    cpx #TILE_LETTERS + TITLE_LENGTH
    bne :-
    rts
.endproc

.include "lib/pad.inc"

.proc move_ball
    ldx #1
axis:
    clc
    lda position,x
    adc velocity,x
    cmp limit,x
    bcc inside
    lda #0
    sbc velocity,x
    sta velocity,x
    lda position,x
inside:
    sta position,x
    dex
    bpl axis
    rts
.endproc

; One tile, flipped four ways.
.proc draw_ball
    ldx #3 * .sizeof(Sprite)
quarter:
    clc
    lda position
    adc ball + Sprite::left,x
    sta oam + Sprite::left,x
    lda position + 1
    adc ball + Sprite::top,x
    sta oam + Sprite::top,x
    lda ball + Sprite::tile,x
    sta oam + Sprite::tile,x
    lda ball + Sprite::attribute,x
    sta oam + Sprite::attribute,x
    .repeat .sizeof(Sprite)
    dex
    .endrepeat
    bpl quarter
    rts
.endproc

.proc cycle_title_color
    lda frame_count
    and #$10
    clc
    adc #$28
    sta palette + TITLE_COLOR
    rts
.endproc

.segment "RODATA"
first_motion:  .byte 40, 60, 3, 2
limit:         .byte 256 - BALL_SIZE, 240 - BALL_SIZE
first_palette: .repeat 4
               .byte $0F, $01, $11, $28
               .endrepeat
               .repeat 4
               .byte $0F, $17, $28, $38
               .endrepeat
ball:          .byte 0, TILE_BALL, 0, 0
               .byte 0, TILE_BALL, SPRITE_FLIP_X, 8
               .byte 8, TILE_BALL, SPRITE_FLIP_Y, 0
               .byte 8, TILE_BALL, SPRITE_FLIP_X | SPRITE_FLIP_Y, 8

.segment "VECTORS"
    .addr nmi, reset, irq

.macro letter r0, r1, r2, r3, r4, r5, r6
    .repeat 2
    .byte r0, r1, r2, r3, r4, r5, r6, 0
    .endrepeat
.endmacro

.segment "CHR"
    .res 16
    .byte $FF, $80, $80, $80, $80, $80, $80, $80, 0, 0, 0, 0, 0, 0, 0, 0
    .byte $07, $18, $20, $40, $41, $83, $87, $8F, $00, $07, $1F, $3F, $3F, $7F, $7F, $7F
    letter $3C, $66, $60, $6E, $66, $66, $3E
    letter $3C, $66, $66, $66, $66, $66, $3C
    letter $60, $60, $60, $60, $60, $60, $7E
    letter $78, $6C, $66, $66, $66, $6C, $78
    letter $7C, $66, $66, $7C, $60, $60, $60
    letter $3C, $18, $18, $18, $18, $18, $3C
    letter $66, $76, $7E, $7E, $6E, $66, $66
