; The rules. They touch only RAM and the controller, so they may run at any time in the frame.
COINS = 4
THINGS = COINS + 3              ; the rest are bats
FULL_LIVES = 3
SAFE_TICKS = 90
SKY_TOP = 52
SKY_BOTTOM = 184
BALLOON_WIDTH = 16
BALLOON_HEIGHT = 24
OVERLOAD_CYCLES = 36000         ; a frame has 29,781
HIDDEN = $FF

.segment "ZEROPAGE"
field_scroll: .res 1
balloon_x:    .res 1
balloon_y:    .res 1
thing_x:      .res THINGS
thing_y:      .res THINGS
gold:         .res 3            ; these three are text, as the status bar shows them
hearts:       .res FULL_LIVES
distance:     .res 5
lives:        .res 1
safe_ticks:   .res 1
random:       .res 1
pen_x:        .res 1
pen_y:        .res 1
oam_length:   .res 1

; Adds one to a number that is kept as text.
.macro count_up digits
    .local next, done
    ldx #.sizeof(::digits) - 1
next:
    inc digits,x
    lda digits,x
    cmp #'9' + 1
    bne done
    lda #'0'
    sta digits,x
    dex
    bpl next
done:
.endmacro

.segment "CODE"
.proc start_logic
    ldx #first_state_end - first_state - 1
:   lda first_state,x
    sta balloon_x,x
    dex
    bpl :-
    rts
.endproc

.proc update_game
    jsr read_pad
    inc field_scroll
    count_up distance
    queue_copy DISTANCE_AT, distance, .sizeof(::distance)
    jsr steer
    jsr overload                ; in the middle, so that a late frame really is half built
    ldy #THINGS - 1
:   jsr move_thing
    jsr touch_thing
    dey
    bpl :-
    queue_copy GOLD_AT, gold, .sizeof(::gold)
    queue_copy HEARTS_AT, hearts, .sizeof(::hearts)
    jmp draw_sprites
.endproc

; Stands for a screen full of enemies.
.proc overload
    lda buttons
    and #BUTTON_B
    beq done
    ldy #OVERLOAD_CYCLES / (256 * 5)
    ldx #0
:   dex
    bne :-
    dey
    bne :-
done:
    rts
.endproc

.macro steer_with button, position, limit, step
    lda buttons
    and #button
    beq :+
    lda position
    cmp #limit
    beq :+
    step position
    step position
:
.endmacro

.proc steer
    steer_with BUTTON_UP, balloon_y, SKY_TOP, dec
    steer_with BUTTON_DOWN, balloon_y, SKY_BOTTOM, inc
    steer_with BUTTON_LEFT, balloon_x, 8, dec
    steer_with BUTTON_RIGHT, balloon_x, 248 - BALLOON_WIDTH, inc
    rts
.endproc

; These keep Y, the thing's number. Coins drift with the field, and bats fly at twice that speed.
.proc move_thing
    lda thing_x,y
    cpy #COINS
    bcc :+
    sbc #1
    bcc respawn
:   sec
    sbc #1
    bcc respawn
    sta thing_x,y
    rts
.endproc

.proc respawn
    lda #255
    sta thing_x,y
    lda random
    asl
    asl
    sec
    adc random                  ; 5n + 1 visits every byte
    sta random
    lsr
    clc
    adc #SKY_TOP + 8
    sta thing_y,y
    rts
.endproc

.proc touch_thing
    lda thing_x,y
    sec
    sbc balloon_x
    clc
    adc #6
    cmp #BALLOON_WIDTH + 6
    bcs done
    lda thing_y,y
    sec
    sbc balloon_y
    clc
    adc #6
    cmp #BALLOON_HEIGHT + 6
    bcs done
    cpy #COINS
    bcs bat
    count_up gold
    lda #EFFECT_COIN
    sta wanted_effect
    jmp respawn
bat:
    lda safe_ticks
    bne done
    lda #EFFECT_HURT
    sta wanted_effect
    lda #SAFE_TICKS
    sta safe_ticks
    dec lives
    beq start_again
    ldx lives
    lda #' '
    sta hearts,x
done:
    rts
start_again:
    jmp start_logic
.endproc

.proc draw_sprites
    lda #0
    sta oam_length
    sta pen_x
    sta pen_y
    ldx #shape_sprite_0 - shapes
    jsr draw_shape

    lda safe_ticks
    beq :+
    dec safe_ticks
    and #4                      ; a hurt balloon blinks
    bne things
:   lda balloon_x
    sta pen_x
    lda balloon_y
    sta pen_y
    ldx #shape_balloon - shapes
    jsr draw_shape

things:
    ldy #THINGS - 1
:   lda thing_x,y
    sta pen_x
    lda thing_y,y
    sta pen_y
    lda field_scroll
    lsr
    lsr
    lsr
    and #1
    cpy #COINS
    rol
    tax
    lda thing_shapes,x
    tax
    jsr draw_shape
    dey
    bpl :-

    ldx oam_length
    lda #HIDDEN
:   sta oam + Sprite::top,x
    .repeat .sizeof(Sprite)
    inx
    .endrepeat
    bne :-
    rts
.endproc

; Adds the shape at offset X to `oam`, at the pen. Keeps Y.
.proc draw_shape
    tya
    pha
    ldy oam_length
part:
    clc
    lda shapes + Sprite::left,x
    adc pen_x
    bcs next                    ; past the right edge
    sta oam + Sprite::left,y
    lda shapes + Sprite::top,x
    adc pen_y
    sta oam + Sprite::top,y
    lda shapes + Sprite::tile,x
    sta oam + Sprite::tile,y
    lda shapes + Sprite::attribute,x
    sta oam + Sprite::attribute,y
    .repeat .sizeof(Sprite)
    iny
    .endrepeat
next:
    .repeat .sizeof(Sprite)
    inx
    .endrepeat
    lda shapes,x
    cmp #END_OF_SHAPE
    bne part
    sty oam_length
    pla
    tay
    rts
.endproc

.segment "RODATA"
first_state:                    ; from balloon_x to lives
    .byte 48, 100
    .byte 70, 130, 180, 230, 120, 200, 250
    .byte 108, 76, 150, 96, 140, 112, 70
    .byte "000", HEART, HEART, HEART, "00000", FULL_LIVES
first_state_end:
.assert first_state_end - first_state = lives + 1 - balloon_x, error, "first_state is out of step"
