; The main loop of the builds that leave all output to the NMI handler.
;
; frame_ready is the only lock. While it is clear, `oam`, the queue and field_scroll are the main
; loop's; while it is set, they are the handler's. The main loop cannot interrupt the handler, so
; that is enough.
.segment "ZEROPAGE"
nmi_count:   .res 1     ; real time, which the game's own ticks may fall behind
frame_ready: .res 1

.segment "CODE"
.proc main_loop
    inc frame_ready     ; start_game has prepared the first
:   lda frame_ready
    bne :-
    jsr update_game
    jmp main_loop
.endproc
