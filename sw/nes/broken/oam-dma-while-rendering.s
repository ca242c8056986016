; The handler plays its music first, so the sprites' DMA begins in vblank and ends outside it.
.include "shell.inc"

main:
    jmp main

.proc nmi
    push_registers
    jsr play_music
    set OAMADDR, 0
    set OAMDMA, >oam
    pull_registers
    rti
.endproc

.proc play_music
    spend 1000
    spend 1000
    rts
.endproc
