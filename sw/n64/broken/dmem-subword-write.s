# Copies a triangle's vertices to the RSP a halfword at a time. Each Y wipes out its X.
.include "rom.inc"
rom "DMEM SUBWORD WRITE"

main:
    li $t1, DMEM
    la $t2, vertices
    la $t3, vertices_end
1:  lhu $t0, ($t2)
    sh $t0, 8($t1)
    addiu $t1, 2
    addiu $t2, 2
    bne $t2, $t3, 1b
    b idle

.data
vertices:
    .half 150, 120, 160, 170, 250, 190
vertices_end:
