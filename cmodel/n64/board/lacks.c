/* What a program has asked for and not got. */
#include "internal.h"

/* In COP0. */
enum { BAD_VADDR = 8, STATUS = 12, CAUSE, EPC };
enum { EXL = 1 << 1, BEV = 1 << 22 };
enum { TLB_LOAD = 2, TLB_STORE };
enum { GENERAL_VECTOR = 0x180, VECTORS_END = 0x300 };

static const char *const sentences[GP_N64_LACKS] = {
    [GP_N64_LACKS_DISK_DRIVE] = "the program looked for a 64DD, and there is none",
    [GP_N64_LACKS_FLASH_CART] =
        "the program looked for a flash cartridge's registers (USB or an SD "
        "card), and there are none",
    [GP_N64_LACKS_CLOCK] = "the program looked for a real-time clock, and there is none",
    [GP_N64_LACKS_ACCESSORY] = "the program tried a Controller, Rumble or Transfer Pak, and the "
                               "pads' slots are empty",
    [GP_N64_LACKS_JOYBUS_COMMAND] = "the program sent a command for a device other than a standard "
                                    "pad or an EEPROM, and nothing answered",
    [GP_N64_LACKS_BOOT_ROM] = "the program read the PIF's boot ROM, which gives zeros after boot",
    [GP_N64_LACKS_FLASH_RAM] = "the program uses FlashRAM, which is not modelled",
    [GP_N64_LACKS_LARGE_SRAM] = "the program uses more SRAM than the 32 KiB that are modelled",
    [GP_N64_LACKS_CIC_CHALLENGE] = "the program challenged a 6105 CIC, which is not modelled",
    [GP_N64_LACKS_TEST_REGISTERS] = "the program uses the RDP's span test registers, which are not "
                                    "modelled",
    [GP_N64_LACKS_DEVICE] = "the program used an address that nothing answers, which freezes a "
                            "console",
    [GP_N64_LACKS_SECOND_WORD] = "the program loaded 64 bits from outside RDRAM, which freezes a "
                                 "console",
    [GP_N64_LACKS_HANDLER] = "the program took an exception with no handler installed",
    [GP_N64_LACKS_CODE] =
        "the program ran into empty memory: it has crashed, or it needs its own boot code (which "
        "moves the entry point, for a 6103 or 6106 CIC), and that is not run",
};

const char *gp_n64_lack_text(gp_n64_lack lack) {
    return sentences[lack];
}

void gp_board_lack(gp_n64_board *board, gp_n64_lack lack, uint32_t addr) {
    if (board->lacks >> lack & 1)
        return;
    board->lacks |= 1U << lack;
    board->first_lack[lack].addr = addr;
    board->first_lack[lack].pc = (uint32_t)board->cpu.pc;
}

static bool is_empty(gp_rdram rdram, uint32_t addr, uint32_t size) {
    for (uint32_t i = addr; i < addr + size && i < rdram.size; i++)
        if (rdram.bytes[i])
            return false;
    return true;
}

/* A TLB miss has a vector of its own, from which an empty one leads to the other. */
static bool lacks_handler(const gp_vr4300 *cpu, gp_rdram rdram) {
    if (!(cpu->cop0[STATUS] & EXL) || cpu->cop0[EPC] == UINT64_MAX)
        return false;
    if (cpu->cop0[STATUS] & BEV)
        return physical((uint32_t)cpu->pc) >= PIF_ROM;
    uint64_t cause = cpu->cop0[CAUSE] >> 2 & 31;
    uint32_t vector = cause == TLB_LOAD || cause == TLB_STORE ? 0 : GENERAL_VECTOR;
    return is_empty(rdram, vector, VECTORS_END - vector);
}

void gp_board_look_for_crash(gp_n64_board *board, gp_rdram rdram) {
    enum { MORE_THAN_ANY_DELAY = 16 << 10 };
    const gp_vr4300 *cpu = &board->cpu;
    uint32_t pc = (uint32_t)cpu->pc;
    if (board->lacks >> GP_N64_LACKS_DEVICE)
        return;
    if (lacks_handler(cpu, rdram)) {
        /* Cause may by now be that of a later exception, from the words after the vector. */
        bool has_address = cpu->cop0[BAD_VADDR] != UINT64_MAX;
        gp_board_lack(board, GP_N64_LACKS_HANDLER,
                      has_address ? (uint32_t)cpu->cop0[BAD_VADDR] : GENERAL_VECTOR);
        board->first_lack[GP_N64_LACKS_HANDLER].pc = (uint32_t)cpu->cop0[EPC];
    } else if (!cpu->in_delay_slot && pc >> 30 == 2 && physical(pc) < RDRAM_REGISTERS &&
               is_empty(rdram, physical(pc), MORE_THAN_ANY_DELAY)) {
        gp_board_lack(board, GP_N64_LACKS_CODE, physical(pc));
    }
}
