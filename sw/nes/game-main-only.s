; The game with everything in the main loop; the NMI handler only says that vblank has begun.
; When update_game overruns, the loop misses a vblank: that frame has no tick of music, and its
; status bar is drawn with the field's scroll.
.include "game/game.inc"

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "ZEROPAGE"
nmi_count: .res 1

.segment "CODE"
.proc reset
    start_console
    jsr start_game
main_loop:
    ; For the next NMI, not one that has passed: that vblank may be over.
    lda nmi_count
:   cmp nmi_count
    beq :-
    jsr send_frame
    lda #GAME_CTRL
    jsr scroll_status
    jsr play_sound
    jsr split_at_sprite_0
    jsr update_game
    jmp main_loop
.endproc

.proc nmi
    inc nmi_count
.endproc                ; falls through
.proc irq
    rti
.endproc
