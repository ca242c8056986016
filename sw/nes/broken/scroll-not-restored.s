; The handler sets the scroll before it writes a colour, and PPUADDR undoes it.
.include "shell.inc"

main:
    jmp main

.proc nmi
    pha
    restore_scroll
    ppu_address PALETTE + 3
    set PPUDATA, $21
    pla
    rti
.endproc
