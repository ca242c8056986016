; VRAM writes that wait in RAM for vblank. An entry is a length, an address (high byte first) and
; the bytes. The queue has no lock: the program's ready flag says whose turn it is.
.segment "ZEROPAGE"
queue_length: .res 1

.segment "BSS"
queue: .res 64          ; about 1,000 cycles' worth, which fits in vblank beside OAM DMA

; Uses A, X and Y.
.macro queue_copy address, source, length
    ldx queue_length
    lda #length
    sta queue,x
    lda #>(address)
    sta queue + 1,x
    lda #<(address)
    sta queue + 2,x
    ldy #0
:   lda source,y
    sta queue + 3,x
    inx
    iny
    cpy #length
    bne :-
    inx
    inx
    inx
    stx queue_length
.endmacro

.segment "CODE"
.proc flush_queue
    ldx #0
    beq test
entry:
    ldy queue,x
    lda queue + 1,x
    sta PPUADDR
    lda queue + 2,x
    sta PPUADDR
:   lda queue + 3,x
    sta PPUDATA
    inx
    dey
    bne :-
    inx
    inx
    inx
test:
    cpx queue_length
    bne entry
    lda #0
    sta queue_length
    rts
.endproc
