# Sends the RSP a table that follows a single word. That word arrives, and the last one does not.
.include "rom.inc"
rom "DMA MISALIGNED"

main:
    write SP_MEM_ADDR, 0
    write SP_DRAM_ADDR, table-UNCACHED
    write SP_READ_LENGTH, 16-1
    b idle

.data
    .word 4
table:
    .word 1, 2, 3, 4
