; Reads controller 1 into the program's byte `buttons`.
.segment "CODE"
.proc read_pad
    lda #1
    sta PAD1
    sta buttons         ; this bit falls out after eight reads
    lsr
    sta PAD1
:   lda PAD1
    lsr
    rol buttons
    bcc :-
    rts
.endproc
