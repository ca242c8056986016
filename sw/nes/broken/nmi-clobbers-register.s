; The handler saves A but counts with X, in which the main loop keeps an index.
.include "shell.inc"

.proc main
    ldx #1
next:
    wait_for_nmi
    sta oam,x
    inx
    jmp next
.endproc

.proc nmi
    pha
    inc frames
    ldx #3
:   dex
    bne :-
    pla
    rti
.endproc
