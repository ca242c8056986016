; The whole game runs in the handler, which takes more than a frame and has no busy flag.
.include "shell.inc"

main:
    jmp main

.proc nmi
    push_registers
    jsr move_enemies
    pull_registers
    rti
.endproc

.proc move_enemies
    spend 35000
    rts
.endproc
