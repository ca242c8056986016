; Changes the NMI handler with NMI on. The address takes two writes, so the jump is an RTI until
; both are done: an NMI in between is dropped, and none goes astray.
.define TITLE "SAFE TRAMPOLINE"
.include "lib/switch_demo.inc"

.segment "CODE"
.proc set_nmi_handler
    lda #OPCODE_RTI
    sta trampoline
    stx trampoline + 1
    sty trampoline + 2
    lda #OPCODE_JMP
    sta trampoline
    rts
.endproc
