# Triangle set-up. Sorted, the vertices are top, middle and bottom, and the edges are H (top to
# bottom), M (top to middle) and L (middle to bottom). Two exact divisions give all 15 slopes:
#
#   lanes      0 to 3                     4 to 7
#   along      d(z, r, g, b) / dy on H    dx / dy on H, M and L
#   plane      d(z, r, g, b) / dx         d(z, r, g, b) / dy

_enumerate v3, origin, run, rise, to_middle, to_bottom, area_hi, area_lo
_enumerate v10, along_hi, along_lo, plane_hi, plane_lo, other_hi, other_lo, work
_enumerate e4, EDGE_H, EDGE_M

COORDINATE_LIMIT = 4096         # quarters; the RDP's edges reach no further

.data
    .balign 16
along_scales:                   # x and y are both in quarters, but an attribute is not
    .half 4, 4, 4, 4, 1, 1, 1, 0
origin_wholes:
    .half 1, 1, 1, 1, 0, 0, 0, 0
origin_quarters:
    .half 0, 0, 0, 0, 0x4000, 0x4000, 0x4000, 0

triangle_commands:
    rdp_sync_pipe
triangle_modes:
    rdp_modes ONE_CYCLE|DITHER
    rdp_combine FROM_SHADE
triangle:
    .space 112

# Offsets in the command.
Y_TOP = 6                       # after those of the bottom and the middle
X_L = 8
X_H = 16
X_M = 24
SHADE = 32
DEPTH = 96

# Orders two vertices by y and then x, so that the command does not depend on the order given.
.macro order first:req, second:req
    lw $t0, VERTEX_Y(\first)
    lw $t1, VERTEX_Y(\second)
    lhu $t2, VERTEX_X(\first)
    lhu $t3, VERTEX_X(\second)
    sra $t0, $t0, 16
    sra $t1, $t1, 16
    bne $t0, $t1, .Ldecided\@
    slt $at, $t1, $t0
    slt $at, $t3, $t2
.Ldecided\@:
    beqz $at, .Lordered\@
    move $t0, \first
    move \first, \second
    move \second, $t0
    subu $a3, $zero, $a3
.Lordered\@:
.endm

.macro load_attributes vector:req, vertex:req, byte:req
    llv \vector, VERTEX_Z, \vertex, \byte
    llv \vector, VERTEX_Z+4, \vertex, \byte+4
.endm

# One coordinate of three vertices, in the lanes of H, M and L.
.macro load_edges vector:req, field:req, h:req, m:req, l:req
    lsv \vector, \field, \h, 8
    lsv \vector, \field, \m, 10
    lsv \vector, \field, \l, 12
.endm

# How the attributes change from the top vertex to another, in both halves.
.macro load_change vector:req, vertex:req
    .irp byte, 0, 8
        load_attributes \vector, \vertex, \byte
        load_attributes scratch, $s0, \byte
    .endr
    vsub \vector, \vector, scratch
.endm

# m edges[H] - h edges[M]
.macro cross hi:req, lo:req, m:req, h:req, edges:req
    vmudh scratch, \h, constants, MINUS_ONE
    vmudh scratch, scratch, \edges, EDGE_M
    vmadh scratch, \m, \edges, EDGE_H
    read_sum \hi, \lo
.endm

.macro store_fixed hi:req, lo:req, byte:req, offset:req
    ssv \hi, \offset, $a0, \byte
    ssv \lo, \offset+2, $a0, \byte
.endm

# The shade's fractions lie 16 bytes after its integers. Alpha is 0, as coverage takes its place.
.macro store_attributes hi:req, lo:req, byte:req, shade:req, depth:req
    store_fixed \hi, \lo, \byte, DEPTH+\depth
    sdv \hi, SHADE+\shade, $a0, \byte+2
    sdv \lo, SHADE+\shade+16, $a0, \byte+2
    sh $zero, SHADE+\shade+6($a0)
    sh $zero, SHADE+\shade+22($a0)
.endm

.text
draw_triangle:
    li $a3, 0
    jal check_vertices
    nop
    bnez $v0, halt
    nop
    j set_up_triangle
    point $ra, finish

# Returns 0 in $v0 if the RDP can take the mailbox's three vertices.
check_vertices:
    li $v0, 0
    li $t0, 2 * VERTEX_SIZE
1:  lh $t1, ARGUMENTS+VERTEX_X($t0)
    lh $t2, ARGUMENTS+VERTEX_Y($t0)
    lh $t3, ARGUMENTS+VERTEX_Z($t0)
    addiu $t1, $t1, COORDINATE_LIMIT
    addiu $t2, $t2, COORDINATE_LIMIT
    sra $t3, $t3, 15
    or $t1, $t1, $t2
    or $t1, $t1, $t3
    srl $t1, $t1, 13
    or $v0, $v0, $t1
    bnez $t0, 1b
    addiu $t0, $t0, -VERTEX_SIZE
return:
    jr $ra
    nop

# Draws the mailbox's three vertices. $a3: 1 to do so only if they go clockwise, or 0.
set_up_triangle:
    li $s0, ARGUMENTS
    li $s1, ARGUMENTS + VERTEX_SIZE
    li $s2, ARGUMENTS + 2 * VERTEX_SIZE
    order $s0, $s1
    order $s1, $s2
    order $s0, $s1

    load_attributes origin, $s0, 0
    load_attributes run, $s2, 0
    load_edges origin, VERTEX_X, $s0, $s0, $s1
    load_edges run, VERTEX_X, $s2, $s1, $s2
    vsub run, run, origin
    load_edges work, VERTEX_Y, $s0, $s0, $s1
    load_edges rise, VERTEX_Y, $s2, $s1, $s2
    vsub rise, rise, work

    # Twice the area. It is above 0 if the middle vertex is to the right of H.
    vor to_middle, zeros, run, EDGE_M
    vor to_bottom, zeros, run, EDGE_H
    cross area_hi, area_lo, to_middle, to_bottom, rise
    mfc2 $t0, area_hi, 0
    mfc2 $t1, area_lo, 0
    or $t1, $t1, $t0
    beqz $t1, return
    slt $s3, $t0, $zero
    beqz $a3, 1f
    xor $t0, $t0, $a3
    bltz $t0, return

1:  li $t4, 0x0F                        # the lanes of the attributes
    load_change to_middle, $s1
    load_change to_bottom, $s2
    vmudh work, rise, constants, FOUR
    cross plane_hi, plane_lo, to_middle, to_bottom, work
    vmudh work, run, constants, MINUS_FOUR
    cross other_hi, other_lo, to_middle, to_bottom, work
    ctc2 $t4, VCC
    vmrg plane_hi, plane_hi, other_hi
    vmrg plane_lo, plane_lo, other_lo
    vor work, zeros, rise, EDGE_H
    vmrg rise, work, rise
    fixed_divide plane_hi, plane_lo, plane_hi, plane_lo, area_hi, area_lo

    vne scratch, rise, zeros            # a level edge is never walked, and gets a slope of 0
    vmrg run, run, zeros
    vge rise, rise, constants, ONE
    load_vector work, along_scales
    vmudh scratch, run, work
    read_sum along_hi, along_lo
    fixed_divide along_hi, along_lo, along_hi, along_lo, zeros, rise

    # The RDP starts on the whole line at or above the top vertex, so all but L are taken back to
    # it. They may overflow there, and must wrap as the RDP's sums do.
    lh $t0, VERTEX_Y($s0)
    andi $t1, $t0, 3
    subu $t1, $zero, $t1
    mtc2 $t1, work, 0
    vor work, zeros, work, e0
    mtc2 $zero, work, 12
    vmudm other_hi, work, constants, QUARTER
    vsar other_lo, ACC_LOW
    load_vector to_middle, origin_wholes
    load_vector to_bottom, origin_quarters
    vmudl scratch, along_lo, other_lo
    vmadm scratch, along_hi, other_lo
    vmadn scratch, along_lo, other_hi
    vmadh scratch, along_hi, other_hi
    vmadh scratch, origin, to_middle
    vmadm scratch, origin, to_bottom
    vsar other_hi, ACC_MID
    vsar other_lo, ACC_LOW

    point $a0, triangle
    .irp vertex, 0, 1, 2
        lh $t0, VERTEX_Y($s\vertex)
        andi $t0, $t0, 0x3FFF
        sh $t0, Y_TOP-2*\vertex($a0)
    .endr
    .Lbyte = 8
    .irp edge, X_H, X_M, X_L
        store_fixed other_hi, other_lo, .Lbyte, \edge
        store_fixed along_hi, along_lo, .Lbyte, \edge+4
        .Lbyte = .Lbyte + 2
    .endr
    store_attributes other_hi, other_lo, 0, 0, 0
    store_attributes plane_hi, plane_lo, 0, 8, 4
    store_attributes along_hi, along_lo, 0, 32, 8
    store_attributes plane_hi, plane_lo, 8, 40, 12

    li $t0, 0x0C80                      # Shade Triangle, with H on the left
    sll $s3, $s3, 7
    xor $t0, $t0, $s3
    li $t1, ANTIALIAS
    at lw, $t2, depth_image+4
    beqz $t2, 1f
    addiu $a1, $a0, DEPTH
    ori $t0, $t0, 0x0100
    ori $t1, $t1, Z_COMPARE | Z_UPDATE
    addiu $a1, $a1, 16
1:  sh $t0, 0($a0)
    at sw, $t1, triangle_modes+4
    j queue
    point $a0, triangle_commands
