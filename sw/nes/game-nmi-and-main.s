; The game with its logic in the main loop and its output in an NMI thread of nine steps. When
; update_game overruns, the field stands still for a frame, but music and status bar carry on.
.include "game/game.inc"
.include "game/thread.inc"

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "CODE"
.proc reset
    start_console
    jsr start_game
    jmp main_loop
.endproc

.proc nmi
    inc nmi_count           ; 1. Count the frame. RTI restores the flags.
    push_registers          ; 2.
    lda frame_ready         ; 3. A half-built frame is not sent.
    beq :+
    jsr send_frame          ; 4. OAM and the VRAM queue, first, as only they need vblank.
:   lda #0
    sta frame_ready         ; 5. Hand the buffers back.
    lda #GAME_CTRL
    jsr scroll_status       ; 6. In every frame, as the last one ended with the field's scroll.
    jsr play_sound          ; 7.
    jsr split_at_sprite_0   ; 8.
    pull_registers          ; 9.
.endproc                    ; falls through
.proc irq
    rti
.endproc
