; Dusk Balloon: steer with the pad, catch the coins and dodge the bats. Hold B to overload it.
;
; This is all that the builds share. Each supplies `reset`, `nmi` and `irq`, and decides when to call:
;   start_game        once, with rendering off
;   update_game       reads the pad and prepares a frame in RAM
;   send_frame        copies that frame to the PPU, in vblank
;   scroll_status     sets the scroll for the top of the screen, in vblank
;   scroll_field      sets it for the rest, on SPLIT_LINE; split_at_sprite_0 waits for that first
;   play_sound        once a frame
.include "nes.inc"
.include "lib/startup.inc"

GAME_CTRL = CTRL_NMI | CTRL_SPRITES_AT_1000
; Inside the gold rule, which looks the same at any scroll and so hides the CPU's jitter.
SPLIT_LINE = 45

.segment "ZEROPAGE"
buttons: .res 1

.segment "OAM"
oam: .res 256

.include "lib/pad.inc"
.include "lib/vram_queue.inc"
.include "game/art.inc"
.include "game/sound.inc"
.include "game/logic.inc"
.include "game/video.inc"

.segment "VECTORS"
    .addr nmi, reset, irq
