# The CPU synthesises the opening of Beethoven's Ode to Joy in two voices, over and over. The
# screen shows the notes.
.include "rom.inc"
rom "SOUND"

VIDEO_CLOCK = 48681812          # NTSC
DIVISOR = 1521                  # 32,006 samples a second
AI_FULL = 1 << 31

# The AI holds two buffers while the third is filled. None ends on a multiple of 8 KiB, where the
# AI's address would carry into the next.
BUFFERS = 0x380000
BUFFER_SPACING = 0x1000
BUFFER_SAMPLES = 512
EIGHTH = 12                     # buffers

LOUDEST = 0x3800 << 16

# A voice, and a note.
_words 0, PHASE, STEP, LEVEL, FALL, BUFFERS_LEFT, NEXT_NOTE, FIRST_NOTE
_words 0, NOTE_STEP, NOTE_FALL, NOTE_BUFFERS, NOTE_SIZE

# A pitch has its hundredths of a hertz above its place on the keyboard.
G2 = 9800 << 8 | 0
C3 = 13081 << 8 | 5
G3 = 19600 << 8 | 12
C4 = 26163 << 8 | 17
D4 = 29366 << 8 | 19
E4 = 32963 << 8 | 21
F4 = 34923 << 8 | 22
G4 = 39200 << 8 | 24

# Calls a macro on each pitch and its length in eighths.
.macro each action, pitch, eighths, rest:vararg
    \action \pitch, \eighths
    .ifnb \rest
        each \action, \rest
    .endif
.endm

.macro melody action
    each \action, E4,2, E4,2, F4,2, G4,2, G4,2, F4,2, E4,2, D4,2, C4,2, C4,2, D4,2, E4,2, E4,3, D4,1, D4,4
    each \action, E4,2, E4,2, F4,2, G4,2, G4,2, F4,2, E4,2, D4,2, C4,2, C4,2, D4,2, E4,2, D4,3, C4,1, C4,4
.endm

.macro bass action
    each \action, C3,8, G2,8, C3,8, G3,4, G2,4, C3,8, G2,8, C3,8, G2,4, C3,4
.endm

.macro note pitch, eighths
    .word ((\pitch >> 8) << 32) / 100 * DIVISOR / VIDEO_CLOCK
    .word LOUDEST / (\eighths * EIGHTH * BUFFER_SAMPLES), \eighths * EIGHTH
.endm

.macro voice part
    .word 0, 0, 0, 0, 0, 1f, 1f
1:  \part note
    .word 0
.endm

.macro bar pitch, eighths
    y = 200 - (\pitch & 0xFF) * 7
    rdp_rectangle x, y, x+4*\eighths-1, y+7
    x = x + 4 * \eighths
.endm

.macro paint rgb
    rdp_sync_pipe
    rdp_fill_color \rgb
    x = 32
.endm

main:
    run_list score, score_end
    li $a0, FRAME_0
    jal show_frame
    write AI_DAC_RATE, DIVISOR - 1
    write AI_BIT_RATE, 15
    write AI_CONTROL, 1

first_buffer:
    li $s0, BUFFERS
next_buffer:
    addu $s1, $s0, UNCACHED
    addiu $s2, $s1, 4 * BUFFER_SAMPLES
    move $t0, $s1
1:  sw $zero, ($t0)
    addiu $t0, 4
    bne $t0, $s2, 1b
    la $a0, melody_voice
    jal add_voice
    la $a0, bass_voice
    jal add_voice

2:  lw $t0, AI_STATUS
    and $t0, AI_FULL
    bnez $t0, 2b
    sw $s0, AI_DRAM_ADDR
    write AI_LENGTH, 4 * BUFFER_SAMPLES
    addiu $s0, BUFFER_SPACING
    bne $s0, BUFFERS + 3 * BUFFER_SPACING, next_buffer
    b first_buffer

# $a0: a voice. Adds it to the samples from $s1 to $s2. A note starts at a zero of its wave and
# fades to nothing, so neither end clicks.
add_voice:
    lw $t0, BUFFERS_LEFT($a0)
    bnez $t0, 2f
    lw $t1, NEXT_NOTE($a0)
    lw $t2, NOTE_STEP($t1)
    bnez $t2, 1f
    lw $t1, FIRST_NOTE($a0)
    lw $t2, NOTE_STEP($t1)
1:  sw $t2, STEP($a0)
    lw $t2, NOTE_FALL($t1)
    sw $t2, FALL($a0)
    li $t2, LOUDEST
    sw $t2, LEVEL($a0)
    sw $zero, PHASE($a0)
    lw $t0, NOTE_BUFFERS($t1)
    addiu $t1, NOTE_SIZE
    sw $t1, NEXT_NOTE($a0)
2:  addiu $t0, -1
    sw $t0, BUFFERS_LEFT($a0)

    lw $t4, PHASE($a0)
    lw $t5, STEP($a0)
    lw $t6, LEVEL($a0)
    lw $t7, FALL($a0)
    move $t3, $s1
3:  sra $t0, $t4, 16                    # x (1 - |x|): two parabolas, close to a sine
    abs $t1, $t0
    li $t2, 0x8000
    subu $t1, $t2, $t1
    mult $t0, $t1
    mflo $t0
    mult $t0, $t6
    mfhi $t0
    sra $t0, 12
    lh $t1, ($t3)
    addu $t0, $t1
    sh $t0, ($t3)
    sh $t0, 2($t3)
    addu $t4, $t5
    subu $t6, $t7
    addiu $t3, 4
    bne $t3, $s2, 3b
    sw $t4, PHASE($a0)
    sw $t6, LEVEL($a0)
    jr $ra

.data
score:
    rdp_color_image FRAME_0
    rdp_scissor
    rdp_modes FILL
    paint 0x101828
    rdp_rectangle 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT
    paint 0x182840
    .rept 4                             # every other measure
        rdp_rectangle x, 20, x+32, 220
        x = x + 64
    .endr
    paint 0xF8D050
    melody bar
    paint 0x48B0D8
    bass bar
    rdp_sync_full
score_end:

melody_voice:
    voice melody
bass_voice:
    voice bass
