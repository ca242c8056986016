.include "lib/tiles.inc"

; Writes a string to the screen, with rendering off or in vblank. Uses A and X.
.macro print row, column, string
    .local text
    .pushseg
    .segment "RODATA"
text:
    .byte string
    .popseg
    ppu_address NAMETABLE + (row) * 32 + (column)
    ldx #0
:   lda text,x
    sta PPUDATA
    inx
    cpx #.strlen(string)
    bne :-
.endmacro
