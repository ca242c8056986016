; The wrong way to change the NMI handler; trampoline.s has the right one. An NMI between the two
; writes jumps to the new low byte in the old page.
.define TITLE "NAIVE SWITCH"
.include "lib/switch_demo.inc"

.segment "CODE"
.proc set_nmi_handler
    stx trampoline + 1
    sty trampoline + 2
    rts
.endproc
