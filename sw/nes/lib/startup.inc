; Quiets the console, clears the zero page, hides every sprite in `oam` and waits for the PPU. It
; sets the stack pointer, so it cannot be a subroutine.
.macro start_console
    sei
    cld
    ldx #$FF
    txs
    lda #FRAME_NO_IRQ
    sta APU_FRAME
    inx
    stx PPUCTRL
    stx PPUMASK
    stx DMC_FREQ
    ; The PPU ignores writes for its first frame, and the flag may be set at power-on.
    bit PPUSTATUS
:   bit PPUSTATUS
    bpl :-
:   lda #0
    sta $00,x
    lda #$FF            ; below the screen
    sta oam,x
    inx
    bne :-
:   bit PPUSTATUS
    bpl :-
.endmacro
