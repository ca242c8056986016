; What the broken programs share. It starts the console, turns on NMI and rendering early in
; frame 1, and goes to `main`. A program adds that and `nmi`, and `irq` if it defines HAS_IRQ.
.include "nes.inc"

; Spends about this many cycles, in steps of 5 up to 1,280 and of 1,286 above. Uses X and Y.
.macro spend cycles
    .local outer, inner
    .if (cycles) > 1280
        ldy #(cycles) / 1286
outer:  ldx #0
    .else
        ldx #<((cycles) / 5)
    .endif
inner:  dex
        bne inner
    .if (cycles) > 1280
        dey
        bne outer
    .endif
.endmacro

.macro set register, value
    lda #value
    sta register
.endmacro

.macro restore_scroll
    set PPUCTRL, CTRL_NMI
    set PPUSCROLL, 0
    sta PPUSCROLL
.endmacro

.macro wait_for_nmi
    .local again
    lda frames
again:
    cmp frames
    beq again
.endmacro

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "ZEROPAGE"
frames: .res 1          ; for the NMI handler to count

.segment "OAM"
oam: .res 256

.segment "CHR"
    .res 16, $FF        ; every tile on the screen is this one, so sprite 0 can hit

.segment "VECTORS"
    .addr nmi, reset, irq

.segment "CODE"
.proc reset
    sei
    cld
    ldx #$FF
    txs
    set APU_FRAME, FRAME_NO_IRQ
    set frames, 0
    bit PPUSTATUS
:   bit PPUSTATUS
    bpl :-
    spend 7800          ; the PPU ignores writes until its first vblank ends, on PAL too
    restore_scroll
    set PPUMASK, MASK_RENDER
    jmp main
.endproc

.ifndef HAS_IRQ
irq: rti
.endif
