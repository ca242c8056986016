# A ROM's header and start-up, and the routines that every program needs. Begin with
# `rom "TITLE"`, and define `main`. Macros and routines overwrite $t0 to $t9 and $a0 to $a3.
.ifndef .Lrom_included
.Lrom_included = 1
.include "registers.inc"
.include "rdp.inc"

# Physical addresses, past the MiB that boot code loads and within a console's own 4 MiB.
FRAME_0 = 0x200000
FRAME_1 = 0x280000
DEPTH_BUFFER = 0x300000

.macro write register:req, value:req
    la $t0, \value
    sw $t0, \register
.endm

.macro await_interrupt which:req
.Lawait\@:
    lw $t0, MI_INTERRUPT
    andi $t0, \which
    beqz $t0, .Lawait\@
.endm

# Has the RDP run the commands between two data labels, of which the last is rdp_sync_full.
.macro run_list first:req, end:req
    la $a0, \first - UNCACHED
    la $a1, \end - UNCACHED
    jal rdp_run
.endm

.macro rom title:req
    .section .header, "a"
    .word 0x80371240, 0x0F, start, 0    # the PI's timing, clock rate, entry point, library version
    .org 0x20                           # the checksum goes with the boot code
    .ascii "\title"
    .org 0x34, ' '
    .org 0x3B
    .ascii "NGPE"                       # a cartridge, for North America
    .org 0x1000                         # boot code goes here

    .section .text.start, "ax"
    .globl start
start:
    write PIF_COMMAND, PIF_END_BOOT     # or the PIF stops the console after five seconds
    write DP_STATUS, DP_FROM_RDRAM | DP_CLEAR_FREEZE | DP_CLEAR_FLUSH
    write MI_MODE, MI_CLEAR_DP
    jal main
idle:
    b idle
    .text
.endm

.text

# $a0, $a1: the physical addresses of a list and its end. Returns when it has been drawn.
rdp_run:
    sw $a0, DP_START
    sw $a1, DP_END
rdp_await:
    await_interrupt MI_DP
    write MI_MODE, MI_CLEAR_DP
    jr $ra

# $a0: a frame's physical address. Shows it from the next vertical blank, and returns then.
show_frame:
    lw $t0, VI_CONTROL
    andi $t0, 3
    beqz $t0, .Lstart_video
    sw $zero, VI_V_CURRENT              # acknowledges any earlier blank
    await_interrupt MI_VI
    sw $a0, VI_ORIGIN
    jr $ra
.Lstart_video:
    sw $a0, VI_ORIGIN
    la $t1, .Lntsc
    la $t2, .Lntsc_end
    li $t3, VI_WIDTH
1:  lw $t0, ($t1)
    sw $t0, ($t3)
    addiu $t1, 4
    addiu $t3, 4
    bne $t1, $t2, 1b
    write VI_CONTROL, 0x13012           # 16 bits; filters for edges, divots and dither
    jr $ra

.data
.Lntsc:                                 # from VI_WIDTH on
    .word SCREEN_WIDTH, 2, 0, 0x03E52239, 525, 0x0C15, 0x0C150C15
    .word 0x006C02EC, 0x00230203, 0x000E0204, 0x200, 0x400
.Lntsc_end:
    .balign 8
.text

.endif
