; When no update is ready, the handler's short way out skips the pulls.
.include "shell.inc"

.segment "ZEROPAGE"
ready: .res 1

.segment "CODE"
.proc main
    set ready, 1
:   jmp :-
.endproc

.proc nmi
    push_registers
    lda ready
    beq done
    set OAMDMA, >oam
    dec ready
    pull_registers
done:
    rti
.endproc
