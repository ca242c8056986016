# Carries out the command in the mailbox, and halts. The command's word becomes 0, unless it is
# refused. Each command fills in its own RDP commands in DMEM, and sets every mode that they need.
.include "fixed.inc"
.include "mailbox.inc"
.include "rdp.inc"

zeros = v0
scratch = v1
constants = v2
_enumerate e0, ONE, MINUS_ONE, FOUR, MINUS_FOUR, SIXTEEN, QUARTER, HALF, LARGEST

# A load or a store of a label, and a label's address.
.macro at instruction:req, register:req, label:req
    \instruction \register, %lo(\label)($zero)
.endm

.macro point register:req, label:req
    addiu \register, $zero, %lo(\label)
.endm

.macro load_vector vector:req, label:req
    point $at, \label
    lqv \vector, 0, $at
.endm

# What vmudh and vmadh have summed, as a 32-bit integer.
.macro read_sum hi:req, lo:req
    vsar \hi, ACC_HIGH
    vsar \lo, ACC_MID
.endm

.macro refuse_if_any register:req, bits:req
    andi $at, \register, \bits
    bnez $at, halt
    nop
.endm

.macro refuse_outside register:req, least:req, most:req
    addiu $at, \register, -(\least)
    sltiu $at, $at, \most - \least + 1
    beqz $at, halt
    nop
.endm

# Queues the RDP commands between two labels, and ends the command.
.macro finish_with first:req, end:req
    point $a0, \first
    j queue_and_finish
    point $a1, \end
.endm

.data
mailbox:
    .space MAILBOX_SIZE
constant_values:
    .half 1, -1, 4, -4, 16, 0x4000, 0x8000, 0x7FFF
handlers:
    .word set_screen, run_list, draw_triangle, draw_mesh, draw_rectangle, draw_texture
    .word load_texture, clear_screen, reset_depth

.text
.globl start
start:
    lw $t0, 0($zero)
    refuse_outside $t0, SET_SCREEN, RESET_DEPTH
    at lw, $t1, queue_end
    xori $t2, $t0, SET_SCREEN
    beqz $t2, 1f
    sll $t0, $t0, 2
    beqz $t1, halt                      # there is no screen yet
1:  lw $t0, %lo(handlers - 4)($t0)
    fixed_init
    ctc2 $zero, VCO
    load_vector constants, constant_values
    jr $t0
    vxor zeros, zeros, zeros

queue_and_finish:
    jal queue
    nop
finish:
    sw $zero, 0($zero)
halt:
    break
    nop

.include "graphics/queue.inc"
.include "graphics/screen.inc"
.include "graphics/rectangles.inc"
.include "graphics/triangle.inc"
.include "graphics/mesh.inc"
