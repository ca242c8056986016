# Setting up the two images, and filling them.

.data
    .balign 8
screen_commands:
    rdp_sync_pipe
frame_image:
    rdp_color_image 0
scissor:
    rdp_scissor
depth_image:
    rdp_depth_image 0
screen_commands_end:

fill_commands:
    rdp_sync_pipe
    rdp_modes FILL
fill_image:
    rdp_color_image 0
fill_word:
    rdp_fill_word 0
fill_rectangle:
    rdp_rectangle 0, 0, 1, 1
    rdp_sync_pipe
fill_restore:
    rdp_color_image 0
fill_commands_end:

screen_size:
    .half 0, 0

# Puts two 12-bit fields of quarters in a word's low three bytes, from whole pixels.
.macro store_corner x:req, y:req, label:req
    sll $at, \x, 12
    or $at, $at, \y
    sll $at, $at, 2
    at sh, $at, \label+2
    srl $at, $at, 16
    at sb, $at, \label+1
.endm

.text
set_screen:
    lw $s0, SCREEN_FRAME($zero)
    lw $s1, SCREEN_DEPTH($zero)
    lw $s2, SCREEN_QUEUE($zero)
    lw $s3, SCREEN_QUEUE_END($zero)
    lhu $s4, SCREEN_SIZE($zero)
    lhu $s5, SCREEN_SIZE+2($zero)
    or $t0, $s0, $s1
    refuse_if_any $t0, 63
    or $t0, $s2, $s3
    refuse_if_any $t0, 7
    subu $t0, $s3, $s2
    slti $t0, $t0, SMALLEST_QUEUE
    refuse_if_any $t0, 1
    refuse_outside $s4, 1, 1023
    refuse_outside $s5, 1, 1023

    at lw, $t0, queue_end
    beqz $t0, 1f                        # the RDP's registers mean nothing yet
    nop
    await_fetched
1:  at sw, $s2, queue_first
    at sw, $s2, queue_next
    at sw, $s3, queue_end

    at sh, $s4, screen_size
    at sh, $s5, screen_size+2
    store_corner $s4, $s5, scissor+4
    addiu $s4, $s4, -1
    addiu $s5, $s5, -1
    store_corner $s4, $s5, fill_rectangle
    .irp image, frame_image, fill_image, fill_restore
        at sh, $s4, \image+2
        at sw, $s0, \image+4
    .endr
    at sw, $s1, depth_image+4
    finish_with screen_commands, screen_commands_end

clear_screen:
    li $t0, 0
    .irp channel, 0, 1, 2
        lbu $t1, CLEAR_COLOR+\channel($zero)
        sll $t0, $t0, 5
        srl $t1, $t1, 3
        or $t0, $t0, $t1
    .endr
    sll $t0, $t0, 1
    ori $t0, $t0, 1                     # full coverage
    j fill
    at lw, $t1, frame_image+4

reset_depth:
    at lw, $t1, depth_image+4
    beqz $t1, halt
    ori $t0, $zero, FARTHEST & 0xFFFF

# $t0: a pixel. $t1: an image.
fill:
    at sh, $t0, fill_word+4
    at sh, $t0, fill_word+6
    at sw, $t1, fill_image+4
    finish_with fill_commands, fill_commands_end
