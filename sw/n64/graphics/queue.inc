# The way to the RDP: a ring in RDRAM, so that the RSP can halt while the RDP is still drawing.

DP_PENDING = 0x600              # DP_STATUS: a start or an end waits for the running transfer

.data
    .balign 4
queue_first: .word 0
queue_next: .word 0
queue_end: .word 0

# Moves $t1 bytes between DMEM at $a0 and RDRAM at $t0, and waits for them.
.macro transfer length_register:req
    mtc0 $a0, SP_MEM_ADDR
    mtc0 $t0, SP_DRAM_ADDR
    addiu $at, $t1, -1
    mtc0 $at, \length_register
.Ltransfer\@:
    mfc0 $at, SP_DMA_BUSY
    bnez $at, .Ltransfer\@
    nop
.endm

.macro await_no_pending
.Lpending\@:
    mfc0 $at, DP_STATUS
    andi $at, $at, DP_PENDING
    bnez $at, .Lpending\@
    nop
.endm

# Until the RDP has read all that it was given.
.macro await_fetched
    await_no_pending
    mfc0 $t2, DP_END
.Lfetched\@:
    mfc0 $at, DP_CURRENT
    bne $at, $t2, .Lfetched\@
    nop
.endm

.text
# $a0, $a1: RDP commands in DMEM, and their end.
queue:
    at lw, $t0, queue_next
    at lw, $t3, queue_end
    subu $t1, $a1, $a0
    subu $t3, $t3, $t1
    sltu $t3, $t3, $t0
    beqz $t3, 1f
    nop
    await_fetched
    at lw, $t0, queue_first
1:  transfer SP_WRITE_LENGTH
    move $a0, $t0
    addu $a1, $t0, $t1
    at sw, $a1, queue_next

# $a0, $a1: RDP commands in RDRAM, and their end. If they follow the last, the end alone moves.
submit:
    mfc0 $t0, DP_END
    beq $t0, $a0, 1f
    nop
    await_no_pending
    mtc0 $a0, DP_START
1:  jr $ra
    mtc0 $a1, DP_END

run_list:
    lw $a0, LIST_FIRST($zero)
    lw $a1, LIST_END($zero)
    or $t0, $a0, $a1
    refuse_if_any $t0, 7
    sltu $t0, $a1, $a0
    refuse_if_any $t0, 1
    j submit
    point $ra, finish
