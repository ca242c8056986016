; The main loop waits for vblank by polling PPUSTATUS, although NMI is on.
.include "shell.inc"

.proc main
:   bit PPUSTATUS
    bpl :-
    set OAMDMA, >oam
    jmp main
.endproc

.proc nmi
    inc frames
    rti
.endproc
