# Turns 64 normals, brings them to unit length and lights them, as many times over as the word at
# DMEM 0 says. A vector holds one coordinate of eight normals. Nearly all of it is vector work.
.include "rsp.inc"

NORMALS = 64

rotation = v0   # two rows of three
last_row = v1   # the third, then the direction of the light, and the ambient level
x = v2
y = v3
z = v4
turned_x = v5
turned_y = v6
turned_z = v7
square_hi = v8
square_lo = v9
inverse_hi = v10
inverse_lo = v11
level = v12
zeros = v13
scratch = v14

.data
passes:
    .word 100
    .balign 16
constants:
    .half 0x5A82, 0x2D41, -0x4E62, 0, 0x6ED9, 0x4000, 0, 0
    .half 0x5A82, -0x2D41, 0x4E62, 0x3000, 0x5000, 0x5800, 0x1000, 0
normals:        # eight x, eight y, eight z
    index = 0
    .rept 3 * NORMALS
        .half index * 7919 % 16001 - 8000
        index = index + 1
    .endr

.bss
levels:
    .space NORMALS

.macro dot result, a, b, c, row, first, second, third
    vmulf scratch, \a, \row, \first
    vmacf scratch, \b, \row, \second
    vmacf \result, \c, \row, \third
.endm

.text
.globl start
start:
    lw $s0, %lo(passes)($zero)
    addiu $a0, $zero, %lo(constants)
    lqv rotation, 0, $a0
    lqv last_row, 16, $a0
    vxor zeros, zeros, zeros
    beqz $s0, done
    addiu $a3, $zero, %lo(levels + NORMALS)

pass:
    addiu $a0, $zero, %lo(normals)
    addiu $a1, $zero, %lo(levels)

eight:
    lqv x, 0, $a0
    lqv y, 16, $a0
    lqv z, 32, $a0
    dot turned_x, x, y, z, rotation, e0, e1, e2
    dot turned_y, x, y, z, rotation, e3, e4, e5
    dot turned_z, x, y, z, last_row, e0, e1, e2
    vmudh scratch, turned_x, turned_x
    vmadh scratch, turned_y, turned_y
    vmadh scratch, turned_z, turned_z
    vsar square_hi, ACC_HIGH
    vsar square_lo, ACC_MID
    .irp lane, e0, e1, e2, e3, e4, e5, e6, e7
        vrsqh scratch, \lane, square_hi, \lane
        vrsql inverse_lo, \lane, square_lo, \lane
        vrsqh inverse_hi, \lane, zeros, \lane
    .endr
    .irp coordinate, turned_x, turned_y, turned_z
        vmudm scratch, \coordinate, inverse_lo
        vmadh \coordinate, \coordinate, inverse_hi
    .endr
    dot level, turned_x, turned_y, turned_z, last_row, e3, e4, e5
    addiu $a1, $a1, 8
    vge level, level, zeros
    addiu $a0, $a0, 48
    vadd level, level, last_row, e6
    bne $a1, $a3, eight
    suv level, -8, $a1

    addiu $s0, $s0, -1
    bnez $s0, pass
    nop
done:
    break
