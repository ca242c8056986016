; A tune on pulse 1 over a bass on the triangle, and effects on pulse 2. Its only clock is the call
; to play_sound, so the tempo is the rate of those calls.
TICKS_PER_NOTE = 8
NOTES_PER_BASS = 4
TUNE_LENGTH = 32

ENABLE_TONES = $07
SWEEP_OFF = $08
LONGEST = $08           ; in period_high
STEADY_SQUARE = $B0     ; plus a volume
BASS_DURATION = 100     ; in quarter frames

EFFECT_COIN = 1 * .sizeof(Channel)
EFFECT_HURT = 2 * .sizeof(Channel)

.segment "ZEROPAGE"
note_index:    .res 1
note_age:      .res 1
wanted_effect: .res 1   ; set by the game, cleared here

.segment "CODE"
.proc start_sound
    lda #ENABLE_TONES
    sta APU_STATUS
    lda #SWEEP_OFF
    sta PULSE1 + Channel::sweep
    lda #BASS_DURATION
    sta TRIANGLE + Channel::control
    rts
.endproc

.proc play_sound
    ldx note_age
    lda envelope,x
    sta PULSE1 + Channel::control
    txa
    bne :+
    jsr start_note
:   lda note_age
    clc
    adc #1
    and #TICKS_PER_NOTE - 1
    sta note_age

    ldx wanted_effect
    beq done
    ldy #0
    sty wanted_effect
:   lda effects - EFFECT_COIN,x
    sta PULSE2,y
    inx
    iny
    cpy #.sizeof(Channel)
    bne :-
done:
    rts
.endproc

.macro play channel, periods
    lda periods,x
    sta channel + Channel::period_low
    lda periods + 1,x
    ora #LONGEST
    sta channel + Channel::period_high
.endmacro

.proc start_note
    lda note_index
    asl
    tax
    play PULSE1, tune
    lda note_index
    and #NOTES_PER_BASS - 1
    bne :+
    lda note_index
    lsr                 ; a word for every four notes
    tax
    play TRIANGLE, bass
:   ldx note_index
    inx
    txa
    and #TUNE_LENGTH - 1
    sta note_index
    rts
.endproc

; A pulse's period on an NTSC console. The triangle sounds an octave lower.
.define PERIOD(hertz) (1789773 / 8 / hertz + 1) / 2 - 1
F3 = PERIOD 175
G3 = PERIOD 196
A3 = PERIOD 220
C4 = PERIOD 262
E4 = PERIOD 330
F4 = PERIOD 349
G4 = PERIOD 392
A4 = PERIOD 440
B4 = PERIOD 494
C5 = PERIOD 523
D5 = PERIOD 587
E5 = PERIOD 659
G5 = PERIOD 784

.segment "RODATA"
envelope: .repeat TICKS_PER_NOTE, age
          .byte STEADY_SQUARE + 9 - age
          .endrepeat
tune:     .word A4, C5, E5, C5, D5, E5, A4, E4, F4, A4, C5, A4, D5, C5, A4, F4
          .word G4, C5, E5, G5, E5, D5, C5, E5, D5, B4, G4, B4, D5, E5, B4, G4
bass:     .word A3, E4, F3, C4, C4, G3, G3, E4
effects:  .byte $83, $9B, $70, $00      ; a quick rise
          .byte $45, $A3, $00, $01      ; a slow fall
