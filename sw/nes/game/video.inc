; Everything in the game that touches the PPU.
.segment "ZEROPAGE"
; A copy of field_scroll that goes with the sprites on the screen, while the game moves on.
shown_scroll: .res 1

.segment "CODE"
.proc start_game
    ppu_address PALETTE         ; first, while the vblank that start_console waited for lasts
    ldx #0
:   lda colors,x
    sta PPUDATA
    inx
    cpx #32
    bne :-
    ppu_address NAMETABLE
    ldx #0
    .repeat 4, page
:   lda scenery + page * 256,x
    sta PPUDATA
    inx
    bne :-
    .endrepeat
    jsr start_sound
    jsr start_logic
    jsr update_game             ; there must be a sprite 0 before anything waits for it
    jmp enable_nmi
.endproc

.proc enable_nmi
    bit PPUSTATUS               ; or a vblank that is half over would raise NMI now
    lda #GAME_CTRL
    sta PPUCTRL
    rts
.endproc

.proc send_frame
    lda #0
    sta OAMADDR
    lda #>oam
    sta OAMDMA
    lda field_scroll
    sta shown_scroll
    jmp flush_queue
.endproc

; A is the value for PPUCTRL. PPUADDR shares its register with the scroll, so this follows uploads.
.proc scroll_status
    sta PPUCTRL
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    lda #MASK_RENDER
    sta PPUMASK
    rts
.endproc

.proc split_at_sprite_0
:   bit PPUSTATUS               ; the last frame's hit stays set until vblank ends
    bvs :-
:   bit PPUSTATUS
    bvc :-
.endproc                        ; falls through

; Uses only A. The PPU takes up the new X at the end of the line, and ignores the Y.
.proc scroll_field
    lda shown_scroll
    sta PPUSCROLL
    lda #0
    sta PPUSCROLL
    rts
.endproc
