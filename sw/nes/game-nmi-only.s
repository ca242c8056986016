; The game with everything in the NMI handler. The main loop does nothing, so no register needs
; saving. NMI is off while the handler runs, or an overrun would enter it twice. So an overrun
; misses a vblank, and music and status bar suffer as they do in game-main-only.s.
.include "game/game.inc"

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "CODE"
.proc reset
    start_console
    jsr start_game
idle:
    jmp idle
.endproc

.proc nmi
    jsr send_frame
    lda #GAME_CTRL & ~CTRL_NMI
    jsr scroll_status
    jsr play_sound
    jsr split_at_sprite_0
    jsr update_game
    jsr enable_nmi
.endproc                ; falls through
.proc irq
    rti
.endproc
