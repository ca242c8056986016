# Draws 32 random depths, sorts them by insertion and adds them to a checksum, as many times over as
# the word at DMEM 0 says. All of it is scalar: short loops, calls, and branches that hang on data.
.include "rsp.inc"

DEPTHS = 32

.data
passes:
    .word 100

.bss
checksum:
    .space 4
lowest:         # stays 0, so that no search runs past the first depth
    .space 2
depths:
    .space DEPTHS * 2

.text
.globl start
start:
    lw $s0, %lo(passes)($zero)
    addiu $v0, $zero, 1
    beqz $s0, done
    addiu $a3, $zero, %lo(depths + DEPTHS * 2)

pass:
    addiu $a0, $zero, %lo(depths)
insert:
    jal draw
    move $a1, $a0
    srl $t1, $v0, 16
search:
    lhu $t0, -2($a1)
    sltu $t2, $t1, $t0
    beqz $t2, found
    sh $t0, 0($a1)
    b search
    addiu $a1, $a1, -2
found:
    addiu $a0, $a0, 2
    bne $a0, $a3, insert
    sh $t1, 0($a1)

    lw $t1, %lo(checksum)($zero)
    addiu $a0, $zero, %lo(depths)
sum:
    lbu $t0, 0($a0)
    sll $t2, $t1, 5
    subu $t1, $t2, $t1
    addiu $a0, $a0, 1
    bne $a0, $a3, sum
    addu $t1, $t1, $t0

    addiu $s0, $s0, -1
    bnez $s0, pass
    sw $t1, %lo(checksum)($zero)
done:
    break

# Steps the xorshift generator in $v0.
draw:
    sll $t0, $v0, 13
    xor $v0, $v0, $t0
    srl $t0, $v0, 17
    xor $v0, $v0, $t0
    sll $t0, $v0, 5
    jr $ra
    xor $v0, $v0, $t0
