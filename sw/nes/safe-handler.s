; An NMI handler that is safe at any moment of the main loop. One flag tells it what to do: nothing,
; show the frame that is ready, or turn rendering off for an upload too large for vblank.
; Press A for such an upload: a new pattern over the whole screen.
.include "nes.inc"
.include "lib/startup.inc"
.include "lib/text.inc"

.enum Request               ; the main loop makes one, and the handler answers with NONE
    NONE
    SHOW_FRAME
    RENDERING_OFF
.endenum

BALLS = 8
BANNER_TOP = 12             ; in rows
BANNER_END = 18
HUES = 12

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "ZEROPAGE"
nmi_request:  .res 1
scroll:       .res 1
pattern:      .res 1        ; bit 0 chooses
first_hue:    .res 1
buttons:      .res 1
last_buttons: .res 1
scratch:      .res 1

.segment "OAM"
oam: .res 256

.segment "BSS"
palette: .res 32

.include "lib/pad.inc"

.proc nmi
    push_registers
    ; With no request, not even PPUSTATUS is read: that would upset an upload's PPUADDR writes.
    lda nmi_request
    beq done
    ldy #0
    cmp #Request::RENDERING_OFF
    beq set_mask

    bit PPUSTATUS
    sty OAMADDR
    send_oam_and_palette oam, palette

    ; PPUADDR has overwritten the scroll and PPUCTRL's choice of nametable.
    lda #CTRL_NMI
    sta PPUCTRL
    lda scroll
    sta PPUSCROLL
    sty PPUSCROLL
    ldy #MASK_RENDER
set_mask:
    sty PPUMASK
    lda #Request::NONE
    sta nmi_request
done:
    pull_registers
.endproc                    ; falls through
.proc irq
    rti
.endproc

.proc reset
    start_console
    bit PPUSTATUS
    lda #CTRL_NMI
    sta PPUCTRL
upload:
    jsr draw_screen
main_loop:
    inc scroll
    jsr mix_colors
    jsr place_balls
    lda #Request::SHOW_FRAME
    jsr ask_nmi

    lda buttons
    sta last_buttons
    jsr read_pad
    lda last_buttons
    eor #$FF
    and buttons
    and #BUTTON_A
    beq main_loop
    inc pattern
    lda #Request::RENDERING_OFF
    jsr ask_nmi
    jmp upload
.endproc

; Makes the request in A, and waits until it has been carried out.
.proc ask_nmi
    sta nmi_request
:   lda nmi_request
    bne :-
    rts
.endproc

; It takes more than a frame, so an NMI arrives while X and Y are counting.
.proc draw_screen
    ppu_address NAMETABLE
    ldy #0
row:
    ldx #0
:   jsr tile_at
    sta PPUDATA
    inx
    cpx #32
    bne :-
    iny
    cpy #30
    bne row
    ldy #0
band:
    lda bands,y
    ldx #8
:   sta PPUDATA
    dex
    bne :-
    iny
    cpy #8
    bne band
    print 13, 10, "SAFE HANDLER"
    print 14, 7, "PRESS A TO UPLOAD"
    rts
.endproc

; The tile for column X of row Y: by their sum in one pattern, and their exclusive or in the other.
.proc tile_at
    cpy #BANNER_TOP
    bcc :+
    lda #' '
    cpy #BANNER_END
    bcc done
:   sty scratch
    lda pattern
    lsr
    txa
    bcs :+
    adc scratch
    bcc choose
:   eor scratch
choose:
    lsr
    and #3
    clc
    adc #'a'
done:
    rts
.endproc

; Each of the eight palettes is three shades of a hue, and the hues move on every 16 frames.
.proc mix_colors
    lda scroll
    and #15
    bne :+
    ldy first_hue
    jsr next_hue
    sty first_hue
:   ldy first_hue
    ldx #0
:   jsr next_hue
    lda #$0F
    sta palette,x
    tya
    .repeat 3, shade
    sta palette + 1 + shade,x
    clc
    adc #$10
    .endrepeat
    txa
    adc #4
    tax
    cpx #.sizeof(::palette)
    bne :-
    rts
.endproc

.proc next_hue
    cpy #HUES
    bcc :+
    ldy #0
:   iny
    rts
.endproc

.proc place_balls
    ldx #(BALLS - 1) * .sizeof(Sprite)
ball:
    txa
    clc
    adc scroll
    lsr
    and #15
    tay
    lda hop,y
    sta oam + Sprite::top,x
    lda #'e'
    sta oam + Sprite::tile,x
    txa
    lsr
    lsr
    and #3
    sta oam + Sprite::attribute,x
    txa
    asl
    asl
    adc #68
    sta oam + Sprite::left,x
    .repeat .sizeof(Sprite)
    dex
    .endrepeat
    bpl ball
    rts
.endproc

.segment "RODATA"
bands: .byte $00, $55, $AA, $FF, $FF, $AA, $55, $00
hop:   .repeat 16, i
       .byte 122 + (i - 8) * (i - 8) / 6
       .endrepeat

.segment "VECTORS"
    .addr nmi, reset, irq

.segment "CHR"
tiles 'a', \
    "........ ........ ........ 3333333. ..3333..", \
    "........ ........ .22222.. 3222221. .333332.", \
    "........ ..111... .22222.. 3222221. 33333322", \
    "...1.... ..111... .22222.. 3222221. 33333322", \
    "........ ..111... .22222.. 3222221. 33333222", \
    "........ ........ .22222.. 3222221. 23332221", \
    "........ ........ ........ 3111111. .222221.", \
    "........ ........ ........ ........ ..2211.."
