# The CPU's side of graphics.s. A message is the mailbox's 64 bytes as data, and `send` hands the
# RSP a series of them. docs/n64-programs.md gives the units.
.ifndef .Lgraphics_included
.Lgraphics_included = 1
.include "rom.inc"
.include "mailbox.inc"

QUEUE = 0x380000
QUEUE_END = QUEUE + 0x10000

.macro send first:req, end:req
    la $a0, \first
    la $a1, \end
    jal rsp_send
.endm

# Messages lie on multiples of their size, so a label before one needs `messages` too.
.macro messages
    .balign MAILBOX_SIZE
.endm

.macro _message command
    messages
    .word \command, 0, 0, 0
.endm

.macro set_screen frame=FRAME_0, depth=0
    _message SET_SCREEN
    .word \frame, \depth, QUEUE, QUEUE_END
    .half SCREEN_WIDTH, SCREEN_HEIGHT
    messages
.endm

.macro call_list first:req, end:req
    _message RUN_LIST
    .word \first - UNCACHED, \end - UNCACHED
    messages
.endm

# Three vertices follow.
.macro draw_triangle
    _message DRAW_TRIANGLE
.endm

.macro vertex x:req, y:req, z:req, rgb:req
    .half \x, \y, \z, (\rgb) >> 16, (\rgb) >> 8 & 0xFF, (\rgb) & 0xFF, 0, 0
.endm

.macro draw_mesh first:req, end:req, x=0, y=0, z=4096, about_x=0, about_y=0, about_z=0, culls=0
    _message DRAW_MESH
    .word \first - UNCACHED, \end - UNCACHED
    .half \about_x, \about_y, \about_z, SCREEN_WIDTH, \x, \y, \z, \culls
    messages
.endm

.macro draw_rectangle left:req, top:req, right:req, bottom:req, rgb:req, alpha=0xFF
    _message DRAW_RECTANGLE
    .half \left, \top, \right, \bottom
    .word (\rgb) << 8 | \alpha
    messages
.endm

.macro draw_texture left:req, top:req, right:req, bottom:req, smooth=0
    _message DRAW_TEXTURE
    .half \left, \top, \right, \bottom
    .word \smooth
    messages
.endm

.macro load_texture texels:req, width:req, height:req
    _message LOAD_TEXTURE
    .word \texels - UNCACHED
    .half \width, \height
    messages
.endm

.macro clear_screen rgb:req
    _message CLEAR_SCREEN
    .word (\rgb) << 8
    messages
.endm

.macro reset_depth
    _message RESET_DEPTH
    messages
.endm

# A whole program, which shows the messages from here to the label `scene_end`.
.macro _scene routine
    la $a0, .Lscene
    la $a1, scene_end
    j \routine
    .data
    messages
.Lscene:
.endm

.macro still_scene
main:
    _scene show_still
.endm

.macro spinning_scene mesh:req, spin:req
main:
    la $a2, \mesh
    la $a3, \spin
    _scene show_spinning
.endm

.macro _load_rsp memory, first
    write SP_MEM_ADDR, \memory & 0x1000
    write SP_DRAM_ADDR, \first - UNCACHED
    write SP_READ_LENGTH, RSP_MEMORY_SIZE - 1
.Lloading\@:
    lw $t0, SP_DMA_BUSY
    bnez $t0, .Lloading\@
.endm

.data
    .balign 8
.Lcode:
    .incbin "graphics.rsp"
    .org .Lcode + RSP_MEMORY_SIZE
.Lvariables:
    .incbin "graphics.dmem"
    .org .Lvariables + RSP_MEMORY_SIZE
.Lsync:
    rdp_sync_full
.Lsync_end:
.Lrefusal:
    .ascii "The RSP refused command "
.Lrefused_number:
    .ascii "?\n"
.Lrefusal_size = . - .Lrefusal
    .word 0
    messages
.Lfinish:
    call_list .Lsync, .Lsync_end
.Lfinish_end:

.text
load_graphics:
    write SP_STATUS, SP_SET_HALT | SP_CLEAR_INTERRUPT | SP_INTERRUPT_ON_BREAK
    _load_rsp IMEM, .Lcode
    _load_rsp DMEM, .Lvariables
    jr $ra

# $a0, $a1: messages and their end. If one is refused, the program says so and stops.
rsp_send:
    li $t1, DMEM
    addiu $t2, $a0, MAILBOX_SIZE
1:  lw $t0, ($a0)
    sw $t0, ($t1)                       # a narrower store would overwrite the rest of the word
    addiu $a0, 4
    addiu $t1, 4
    bne $a0, $t2, 1b
    sw $zero, SP_PC
    write SP_STATUS, SP_CLEAR_HALT | SP_CLEAR_BROKE
    await_interrupt MI_SP
    write SP_STATUS, SP_CLEAR_INTERRUPT
    lw $t0, DMEM
    bnez $t0, .Lrefused
    bne $a0, $a1, rsp_send
    jr $ra
.Lrefused:
    la $t1, .Lrefusal
    addiu $t0, '0'
    sb $t0, .Lrefused_number
    li $t2, ISVIEWER_TEXT
1:  lw $t0, ($t1)
    sw $t0, ($t2)
2:  lw $t3, PI_STATUS
    andi $t3, PI_BUSY
    bnez $t3, 2b
    addiu $t1, 4
    addiu $t2, 4
    bnez $t0, 1b
    write ISVIEWER_LENGTH, .Lrefusal_size
    b idle

# $a0: a frame's physical address. Shows it once the RDP has drawn all that was sent.
present:
    move $t8, $a0
    move $t9, $ra
    send .Lfinish, .Lfinish_end
    jal rdp_await
    move $a0, $t8
    move $ra, $t9
    j show_frame

# $a0, $a1: messages that draw in FRAME_0. Shows their picture for good.
show_still:
    jal load_graphics
    jal rsp_send
    li $a0, FRAME_0
    jal present
    b idle

# $a0, $a1: messages, of which the first is set_screen. $a2: a draw_mesh among them. $a3: three
# halves, which are added to its angles after each picture. One frame is drawn as the other shows.
show_spinning:
    move $s0, $a0
    move $s1, $a1
    move $s2, $a2
    move $s3, $a3
    jal load_graphics
1:  move $a0, $s0
    move $a1, $s1
    jal rsp_send
    lw $a0, SCREEN_FRAME($s0)
    xor $t0, $a0, FRAME_0 ^ FRAME_1
    sw $t0, SCREEN_FRAME($s0)
    jal present
    .irp axis, 0, 2, 4
        lhu $t0, MESH_ANGLES+\axis($s2)
        lhu $t1, \axis($s3)
        addu $t0, $t1
        sh $t0, MESH_ANGLES+\axis($s2)
    .endr
    b 1b

.endif
