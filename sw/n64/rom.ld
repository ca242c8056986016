/* A cartridge. Boot code copies the MiB after the first 4 KiB to the entry point. */
OUTPUT_FORMAT("elf32-tradbigmips")
ENTRY(start)

SECTIONS {
    .header 0xB0000000 : AT(0) { *(.header) }
    .text 0x80000400 : AT(0x1000) { *(.text.start) *(.text .text.*) . = ALIGN(32); }
    /* Data has uncached addresses, so the RCP sees each store and no cache needs writing back. */
    .data . + 0x20000000 : AT(0x1000 + SIZEOF(.text)) { *(.data .data.* .rodata .rodata.* .bss) }
    ASSERT(SIZEOF(.text) + SIZEOF(.data) <= 1M, "the program is larger than the MiB that is loaded")
    /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .gnu.attributes) }
}
