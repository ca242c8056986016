# Rotates, moves and projects triangles from RDRAM. Each half of a vector has a triangle's three
# vertices. Set-up leaves v17 to v20 alone.

_enumerate v3, xs, ys, zs, turned, phase, square, scale_hi, scale_lo, middle
_enumerate v17, sines, minus_sines, place   # lanes 0 to 2 of the sines, and 4 to 6 the cosines

.data
    .balign 16
sine_phases:
    .half 0x4000, 0x4000, 0x4000, 0, 0, 0, 0, 0
sine_terms:                     # half of sin(t pi / 2), as t^7, t^5, t^3 and t, in 32768ths
    .half -71, 1301, -10582, 25736, 0, 0, 0, 0
depth_numerators:               # the high halves of 32768 NEAREST
    .half NEAREST / 2, NEAREST / 2, NEAREST / 2, 0, 0, 0, 0, 0

# Turns axis a toward axis b.
.macro rotate a:req, b:req, angle:req
    .Lsine = e0 + \angle
    .Lcosine = e4 + \angle
    vmulf scratch, \a, sines, .Lcosine
    vmacf turned, \b, minus_sines, .Lsine
    vmulf scratch, \b, sines, .Lcosine
    vmacf \b, \a, sines, .Lsine
    vor \a, zeros, turned
.endm

# To quarters of a pixel from the screen's corner, rounded.
.macro project axis:req, size:req
    at lhu, $t0, \size
    sll $t0, $t0, 2
    ori $t0, $t0, 1
    mtc2 $t0, middle, 0
    vor middle, zeros, middle, e0
    vmudm scratch, middle, constants, HALF
    vmadn scratch, scale_lo, \axis
    vmadh \axis, scale_hi, \axis
.endm

.text
draw_mesh:
    lw $s4, MESH_FIRST($zero)
    lw $s5, MESH_END($zero)
    refuse_if_any $s4, 7
    lhu $s6, MESH_FOCAL_LENGTH($zero)
    refuse_outside $s6, 1, 8191
    lhu $s7, MESH_CULLS($zero)
    ldv place, MESH_PLACE, $zero

    # Each angle is folded to within a quarter turn of 0, where a polynomial serves.
    ldv phase, MESH_ANGLES, $zero, 0
    ldv phase, MESH_ANGLES, $zero, 8
    load_vector scratch, sine_phases
    vsubc phase, phase, scratch
    ctc2 $zero, VCO
    vabs phase, phase, phase
    vor scratch, zeros, constants, QUARTER
    vsub phase, scratch, phase
    vadd phase, phase, phase
    vmulf square, phase, phase
    load_vector turned, sine_terms
    vor sines, zeros, turned, e0
    .irp term, e1, e2, e3
        vmulf sines, sines, square
        vadd sines, sines, turned, \term
    .endr
    vmulf scratch, sines, phase
    vmacf sines, sines, phase
    vsub minus_sines, zeros, sines

next_triangle:
    move $t0, $s4
    addiu $s4, $s4, 3 * VERTEX_SIZE
    sltu $t1, $s5, $s4
    bnez $t1, finish
    li $a0, ARGUMENTS
    li $t1, 3 * VERTEX_SIZE
    transfer SP_READ_LENGTH
    .irp vertex, 0, 1, 2
        .irp half, 0, 8
            lsv xs, \vertex*VERTEX_SIZE+VERTEX_X, $a0, \half+2*\vertex
            lsv ys, \vertex*VERTEX_SIZE+VERTEX_Y, $a0, \half+2*\vertex
            lsv zs, \vertex*VERTEX_SIZE+VERTEX_Z, $a0, \half+2*\vertex
        .endr
    .endr
    rotate ys, zs, 0
    rotate zs, xs, 1
    rotate xs, ys, 2
    vadd xs, xs, place, e0
    vadd ys, ys, place, e1
    vadd zs, zs, place, e2

    li $t0, NEAREST
    mtc2 $t0, turned, 0
    vlt scratch, zs, turned, e0
    cfc2 $t0, VCC
    andi $t0, $t0, 7
    bnez $t0, next_triangle

    # The low half finds 32768 NEAREST / z, which unlike z is linear across the screen. The high
    # half finds the quarters of a pixel in one unit.
    sll $t0, $s6, 2
    vor scale_lo, zeros, zeros
    .irp byte, 8, 10, 12
        mtc2 $t0, scale_lo, \byte
    .endr
    load_vector scale_hi, depth_numerators
    fixed_divide scale_hi, scale_lo, scale_hi, scale_lo, zeros, zs
    vxor zs, scale_hi, constants, LARGEST
    project xs, screen_size
    project ys, screen_size+2
    .irp vertex, 0, 1, 2
        ssv xs, \vertex*VERTEX_SIZE+VERTEX_X, $a0, 8+2*\vertex
        ssv ys, \vertex*VERTEX_SIZE+VERTEX_Y, $a0, 8+2*\vertex
        ssv zs, \vertex*VERTEX_SIZE+VERTEX_Z, $a0, 2*\vertex
    .endr

    jal check_vertices
    sltu $a3, $zero, $s7
    bnez $v0, next_triangle
    nop
    j set_up_triangle
    point $ra, next_triangle
