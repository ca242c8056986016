# Plain and textured rectangles. Both are drawn in 1-cycle mode: fill mode cannot blend, and copy
# mode takes four neighbouring texels at each step, so it cannot stretch.

TMEM_WORDS = 512

# Each has x and y in lanes 0 and 1, and again in lanes 2 and 3.
_enumerate v3, near_corner, far_corner, clipped_near, clipped_far, limits
_enumerate v8, texels, factors, step_hi, step_lo

.data
    .balign 8
rectangle_commands:
    rdp_sync_pipe
rectangle_modes:
    rdp_modes ONE_CYCLE|NO_DITHER
    rdp_combine FROM_PRIMITIVE
rectangle_color:
    rdp_primitive_color 0
rectangle:
    rdp_rectangle 0, 0, 1, 1
rectangle_commands_end:

texture_commands:
    rdp_sync_pipe
texture_modes:
    rdp_modes 0
    rdp_combine FROM_TEXTURE
texture_rectangle:
    rdp_texture_rectangle 0, 0, 1, 1
texture_commands_end:

load_commands:
    rdp_sync_pipe
    rdp_sync_load
    rdp_sync_tile
texture_image:
    rdp_texture_image 0, 1
texture_tile:
    rdp_tile 0
texture_load:
    rdp_load_tile 1, 1
load_commands_end:

sharp_modes:
    rdp_modes ONE_CYCLE|RGB_TEXELS|NO_DITHER|FULL_COVERAGE
smooth_modes:
    rdp_modes ONE_CYCLE|RGB_TEXELS|BILINEAR|DITHER|FULL_COVERAGE
texture_size:
    .half 0, 0

.macro load_pair vector:req, base:req, offset=0
    llv \vector, \offset, \base, 0
    llv \vector, \offset, \base, 4
.endm

# Cuts the mailbox's rectangle to the screen and writes it in a command, or finishes if it is empty.
.macro place_rectangle command:req
    jal clip_rectangle
    nop
    store_corner $t2, $t3, \command
    store_corner $t0, $t1, \command+4
.endm

.text
clip_rectangle:
    point $t0, screen_size
    load_pair limits, $t0
    load_pair near_corner, $zero, RECTANGLE_CORNERS
    load_pair far_corner, $zero, RECTANGLE_CORNERS+4
    vge clipped_near, near_corner, zeros
    vlt clipped_far, far_corner, limits
    vlt scratch, clipped_near, clipped_far
    cfc2 $t0, VCC
    nor $t0, $t0, $zero
    andi $t0, $t0, 3
    bnez $t0, finish
    mfc2 $t0, clipped_near, 0
    mfc2 $t1, clipped_near, 2
    mfc2 $t2, clipped_far, 0
    jr $ra
    mfc2 $t3, clipped_far, 2

draw_rectangle:
    place_rectangle rectangle
    lw $t0, RECTANGLE_COLOR($zero)
    at sw, $t0, rectangle_color+4
    nor $t0, $t0, $zero
    andi $t0, $t0, 0xFF
    beqz $t0, 1f                        # blending at full alpha would still let 1/32 through
    addiu $t1, $zero, FULL_COVERAGE
    li $t1, TRANSLUCENT
1:  at sw, $t1, rectangle_modes+4
    finish_with rectangle_commands, rectangle_commands_end

# Lanes 0 and 1 find S and T at the middle of the first pixel drawn, in 32nds of a texel:
# 16 size (2 cut + 1) / extent. Lanes 2 and 3 find their steps, in 1024ths: 16 size 64 / extent.
draw_texture:
    at lw, $t0, texture_size
    beqz $t0, halt
    nop
    place_rectangle texture_rectangle
    point $t0, texture_size
    load_pair texels, $t0
    vmudh texels, texels, constants, SIXTEEN
    vsub factors, clipped_near, near_corner
    vadd factors, factors, factors
    vadd factors, factors, constants, ONE
    li $t0, 64
    mtc2 $t0, factors, 4
    mtc2 $t0, factors, 6
    vsub limits, far_corner, near_corner
    vmudh scratch, texels, factors
    read_sum step_hi, step_lo
    fixed_divide step_hi, step_lo, step_hi, step_lo, zeros, limits
    vaddc scratch, step_lo, constants, HALF
    vadd step_hi, step_hi, zeros

    lw $t0, RECTANGLE_SMOOTH($zero)
    beqz $t0, 1f
    point $t1, sharp_modes
    vsub scratch, step_hi, constants, SIXTEEN   # the filter has a texel's colour at its corner
    vmov step_hi, e0, scratch, e0
    vmov step_hi, e1, scratch, e1
    point $t1, smooth_modes
1:  ldv scratch, 0, $t1
    point $t0, texture_modes
    sdv scratch, 0, $t0
    point $t0, texture_rectangle
    sdv step_hi, 8, $t0
    finish_with texture_commands, texture_commands_end

load_texture:
    lw $s0, TEXTURE_ADDRESS($zero)
    lhu $s1, TEXTURE_SIZE($zero)
    lhu $s2, TEXTURE_SIZE+2($zero)
    refuse_if_any $s0, 7
    refuse_outside $s1, 1, 1024
    refuse_outside $s2, 1, TMEM_WORDS
    addiu $s3, $s1, 3
    srl $s3, $s3, 2                     # words in a row
    mtc2 $s3, texels, 0
    mtc2 $s2, texels, 2
    vmudh scratch, texels, texels, e1
    mfc2 $t0, scratch, 0
    refuse_outside $t0, 1, TMEM_WORDS

    at sh, $s1, texture_size
    at sh, $s2, texture_size+2
    addiu $s1, $s1, -1
    addiu $s2, $s2, -1
    at sh, $s1, texture_image+2
    at sw, $s0, texture_image+4
    li $t0, 0x35 << 24 | FORMAT_RGBA16 << 19
    sll $s3, $s3, 9
    or $t0, $t0, $s3
    at sw, $t0, texture_tile
    store_corner $s1, $s2, texture_load+4
    finish_with load_commands, load_commands_end
