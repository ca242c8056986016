; Sets every part of the console going as soon after power-on as it can, for simulators that are
; slow. It reads no memory that it has not written. It draws from about cycle 30,000 on.
.include "nes.inc"

TOP_SPRITES = 12        ; more than a line has room for

.macro set register, value
    lda #value
    sta register
.endmacro

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "ZEROPAGE"
count: .res 1

.segment "OAM"
oam: .res 256

.segment "CHR"
.repeat 512, i
    .byte <(i * 73 + 41)
.endrepeat

.segment "VECTORS"
    .addr nmi, reset, irq

.segment "RODATA"
; The registers of the five channels, from $4000. The sample is this table, and ends with an IRQ.
sound:
    .byte $80, $9A, $40, $08, $7F, $00, $21, $08, $7F, $00, $10, $08, $01, $00, $02, $08
    .byte $8F, $40, <(sound >> 6), $01
sound_end:

.segment "CODE"
.proc reset
    ldx #$FF
    txs
    set count, 0
    jsr start_sound
    cli
    jsr place_sprites
    set PAD1, 1
    set PAD1, 0
    lda PAD1
    ora PAD1 + 1
    sta count
:   bit PPUSTATUS
    bpl :-
    ; The PPU ignores writes until its first vblank ends.
    ldy #2
:   dex
    bne :-
    dey
    bne :-
    jsr paint
:   lda PPUSTATUS       ; for as long as the first sprites are drawn
    dex
    bne :-
:   inc count
    jmp :-
.endproc

.proc start_sound
    set APU_STATUS, $0F
    ldx #0
:   lda sound,x
    sta PULSE1,x
    inx
    cpx #sound_end - sound
    bne :-
    set APU_STATUS, $1F
    rts
.endproc

; The first few go where drawing will begin, and the rest below them.
.proc place_sprites
    ldx #0
:   txa
    cpx #4 * TOP_SPRITES
    bcs :+
    and #3
    ora #20
:   sta oam + Sprite::top,x
    txa
    and #$1F
    sta oam + Sprite::tile,x
    txa
    asl
    asl
    sta oam + Sprite::attribute,x
    stx count
    lda count
    sta oam + Sprite::left,x
    inx
    inx
    inx
    inx
    bne :--
    set OAMADDR, 0
    set OAMDMA, >oam
    lda OAMDATA
    rts
.endproc

.proc paint
    ppu_address PALETTE
    ldx #32
:   stx PPUDATA
    dex
    bne :-
    ppu_address NAMETABLE
    ldx #32
:   stx PPUDATA
    dex
    bne :-
    ppu_address NAMETABLE
    lda PPUDATA
    lda PPUDATA
    ppu_address 0
    set PPUSCROLL, 3
    sta PPUSCROLL
    set PPUCTRL, CTRL_NMI
    ; Rendering begins after a line's sprite fetches, as no line has yet cleared secondary OAM.
    ldx #16
:   dex
    bne :-
    set PPUMASK, MASK_RENDER
    rts
.endproc

irq:
    pha
    lda APU_STATUS
    set APU_STATUS, $1F
    pla
nmi:
    rti
