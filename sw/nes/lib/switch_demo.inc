; Switches between two NMI handlers without pause, so that NMIs fall all over the switch. Each
; handler shows how often it has run. The program supplies set_nmi_handler, which points
; `trampoline` at the address in Y (high) and X (low), and TITLE.
.include "nes.inc"
.include "lib/startup.inc"
.include "lib/text.inc"

OPCODE_JMP = $4C
OPCODE_RTI = $40
BLUE = $02
RED = $16
WHITE = $30
FIRST_ROW = 14
COUNT_COLUMN = 20

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "ZEROPAGE"
count_a: .res 1
count_b: .res 1

.segment "OAM"
oam: .res 256

.segment "BSS"
trampoline: .res 3      ; the NMI vector is in ROM, so it points at this instruction in RAM

.macro switch_to handler
    ldx #<handler
    ldy #>handler
    jsr set_nmi_handler
.endmacro

.macro counting_handler count, row
    pha
    inc count
    ppu_address NAMETABLE + (row) * 32 + COUNT_COLUMN
    lda count
    jmp show_count
.endmacro

; The handlers' addresses differ in both bytes. Half of one and half of the other would be anywhere
; in a real program; here both mixtures lead to `crash`.
.segment "CODE"
HANDLER_OFFSET = $40
handler_a:
    counting_handler count_a, FIRST_ROW
    .res handler_a + HANDLER_OFFSET - *
    jmp crash
    .res handler_a + $100 - *
    jmp crash
    .res handler_a + $100 + HANDLER_OFFSET - *
handler_b:
    counting_handler count_b, FIRST_ROW + 2
.assert <handler_a = 0, error, "the handlers must come first"

; The end of both handlers: A in hexadecimal.
.proc show_count
    pha
    .repeat 4
    lsr
    .endrepeat
    jsr show_digit
    pla
    and #$0F
    jsr show_digit
    jsr show_screen
    lda count_a         ; a delay that varies, or the NMIs would settle on a few cycles of the loop
    eor count_b
    and #$0F
    sec
:   sbc #1
    bcs :-
    pla
.endproc                ; falls through
.proc irq
    rti
.endproc

.proc show_digit
    cmp #10
    bcc :+
    adc #'A' - '9' - 2
:   adc #'0'
    sta PPUDATA
    rts
.endproc

.proc show_screen
    lda #CTRL_NMI
    sta PPUCTRL
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    lda #MASK_BACKGROUND
    sta PPUMASK
    rts
.endproc

; The backdrop is A.
.proc set_colors
    tax
    ppu_address PALETTE
    stx PPUDATA
    lda #WHITE
    .repeat 3
    sta PPUDATA
    .endrepeat
    rts
.endproc

.proc crash
    lda #RED
    jsr set_colors
    print FIRST_ROW + 5, 7, "NMI JUMPED ASTRAY"
    jsr show_screen
    lda #0
    sta PPUCTRL
halt:
    jmp halt
.endproc

.proc reset
    start_console
    lda #BLUE
    jsr set_colors
    ppu_address NAMETABLE
    lda #0              ; a blank tile, and the first palette
    tax
:   .repeat 4
    sta PPUDATA
    .endrepeat
    inx
    bne :-
    print FIRST_ROW - 4, (32 - .strlen(TITLE)) / 2, TITLE
    print FIRST_ROW, COUNT_COLUMN - 10, "HANDLER A 00"
    print FIRST_ROW + 2, COUNT_COLUMN - 10, "HANDLER B 00"
.endproc                ; falls through

.proc start_switching
    lda #OPCODE_JMP
    sta trampoline
    switch_to handler_a
    bit PPUSTATUS
    lda #CTRL_NMI
    sta PPUCTRL
.endproc                ; falls through

.proc keep_switching
    switch_to handler_b
    switch_to handler_a
    jmp keep_switching
.endproc

.segment "VECTORS"
    .addr trampoline, reset, irq
