; game-nmi-and-main.s with the split made by the MMC3's scanline IRQ. Nothing waits for sprite 0, so
; the main loop gets the time that the status bar takes to draw.
.include "game/game.inc"
.include "game/thread.inc"

MMC3_SELECT      = $8000
MMC3_BANK        = $8001
MMC3_MIRRORING   = $A000
MMC3_IRQ_LATCH   = $C000
MMC3_IRQ_RELOAD  = $C001
MMC3_IRQ_DISABLE = $E000    ; also acknowledges
MMC3_IRQ_ENABLE  = $E001
MIRROR_HORIZONTAL = 1

.segment "HEADER"
    .byte "NES", $1A, 2, 1, 4 << 4

.segment "CODE"
.proc reset
    start_console
    sta MMC3_IRQ_DISABLE
    ldx #chr_banks_end - chr_banks - 1
:   stx MMC3_SELECT
    lda chr_banks,x
    sta MMC3_BANK
    dex
    bpl :-
    lda #MIRROR_HORIZONTAL
    sta MMC3_MIRRORING
    jsr start_game
    cli
    jmp main_loop
.endproc

.proc nmi
    inc nmi_count
    push_registers
    lda frame_ready
    beq :+
    jsr send_frame
    dec frame_ready
:   lda #GAME_CTRL
    jsr scroll_status
    ; The counter is clocked as A12 rises: once a line, with sprites at $1000, but also by PPUADDR.
    ; So it is armed after the uploads. It loads on the pre-render line, and reaches 0 at the end
    ; of the line before SPLIT_LINE.
    lda #SPLIT_LINE
    sta MMC3_IRQ_LATCH
    sta MMC3_IRQ_RELOAD
    sta MMC3_IRQ_ENABLE
    jsr play_sound
    pull_registers
    rti
.endproc

.proc irq
    pha
    sta MMC3_IRQ_DISABLE
    jsr scroll_field
    pla
    rti
.endproc

.segment "RODATA"
chr_banks: .byte 0, 2, 4, 5, 6, 7   ; the 8 KiB in order
chr_banks_end:
