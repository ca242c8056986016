; The main loop writes a tile whenever it has one ready, which is long after vblank.
.include "shell.inc"

.proc main
    wait_for_nmi
    spend 10000
    ppu_address NAMETABLE + 66
    set PPUDATA, 1
    jmp main
.endproc

.proc nmi
    pha
    inc frames
    restore_scroll
    pla
    rti
.endproc
