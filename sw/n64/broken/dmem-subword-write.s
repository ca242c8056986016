# Gives the RSP a vertex as two halfwords. The second store wipes out the first.
.include "rom.inc"
rom "DMEM SUBWORD WRITE"

main:
    li $t1, DMEM
    li $t0, 150
    sh $t0, 8($t1)
    li $t0, 120
    sh $t0, 10($t1)
    b idle
