/* What is on the parallel bus, by halfwords: the ROM, SRAM and an ISViewer. */
#include "internal.h"

#include <string.h>

enum { VIEWER = 0x13FF0000, VIEWER_LENGTH = 0x14, VIEWER_TEXT = 0x20 };
enum { FLASH_RAM_COMMAND = 0x08010000, SRAM_BANKS_END = 0x08100000 };
/* The 64drive's, the EverDrive's and the SummerCart's registers are all above this. */
enum { FLASH_CART_REGISTERS = 0x18000000, FLASH_CART_END = 0x20000000 };

/* Homebrew declares its save memory in place of a version, under the cartridge ID "ED". */
enum { CARTRIDGE_ID = 0x3C, SAVE_TYPE = 0x3F, SAVES_IN_SMALL_EEPROM = 1, SAVES_IN_LARGE_EEPROM };
enum { SMALL_EEPROM = 512 };

void gp_cartridge_reset(gp_n64_board *board, const gp_n64_media *media) {
    gp_n64_cartridge *cartridge = &board->cartridge;
    bool declares = memcmp(media->rom + CARTRIDGE_ID, "ED", 2) == 0;
    uint32_t type = declares ? media->rom[SAVE_TYPE] >> 4 : SAVES_IN_SMALL_EEPROM;
    if (type == SAVES_IN_SMALL_EEPROM)
        cartridge->eeprom_size = SMALL_EEPROM;
    else if (type == SAVES_IN_LARGE_EEPROM)
        cartridge->eeprom_size = sizeof cartridge->eeprom;
    memset(cartridge->eeprom, 0xFF, sizeof cartridge->eeprom);
    memset(cartridge->sram, 0xFF, sizeof cartridge->sram);
}

static bool is_rom(const gp_n64_media *media, uint32_t addr) {
    return addr >= CART_ROM && addr - CART_ROM < media->rom_size;
}

bool gp_cartridge_is_viewer(const gp_n64_media *media, uint32_t addr) {
    return addr - VIEWER < sizeof((gp_n64_cartridge *)0)->viewer && !is_rom(media, addr);
}

static uint8_t *ram_at(gp_n64_board *board, const gp_n64_media *media, uint32_t addr) {
    if (gp_cartridge_is_viewer(media, addr))
        return board->cartridge.viewer + (addr - VIEWER);
    if (addr - CART_SAVE < sizeof board->cartridge.sram)
        return board->cartridge.sram + (addr - CART_SAVE);
    if (addr >= DISK_REGISTERS && addr < CART_SAVE)
        gp_board_lack(board, GP_N64_LACKS_DISK_DRIVE, addr);
    else if (addr / 4 == FLASH_RAM_COMMAND / 4)
        gp_board_lack(board, GP_N64_LACKS_FLASH_RAM, addr);
    else if (addr >= CART_SAVE && addr < SRAM_BANKS_END)
        gp_board_lack(board, GP_N64_LACKS_LARGE_SRAM, addr);
    else if (addr >= FLASH_CART_REGISTERS && addr < FLASH_CART_END)
        gp_board_lack(board, GP_N64_LACKS_FLASH_CART, addr);
    return NULL;
}

bool gp_cartridge_read(gp_n64_board *board, const gp_n64_media *media, uint32_t addr,
                       uint8_t half[2]) {
    if (is_rom(media, addr)) {
        half[0] = media->rom[addr - CART_ROM];
        half[1] = is_rom(media, addr + 1) ? media->rom[addr + 1 - CART_ROM] : 0;
        return true;
    }
    const uint8_t *ram = ram_at(board, media, addr);
    if (ram)
        memcpy(half, ram, 2);
    return ram;
}

/* Some programs take the length for a ring buffer's write pointer. Clearing it suits them too. */
static void print(gp_n64_board *board, const gp_n64_media *media) {
    uint8_t *viewer = board->cartridge.viewer;
    size_t size =
        earlier(get_word(viewer + VIEWER_LENGTH), sizeof board->cartridge.viewer - VIEWER_TEXT);
    if (media->print && size)
        media->print(media->context, viewer + VIEWER_TEXT, size);
    put_word(viewer + VIEWER_LENGTH, 0);
}

void gp_cartridge_write(gp_n64_board *board, const gp_n64_media *media, uint32_t addr,
                        const uint8_t half[2]) {
    uint8_t *ram = ram_at(board, media, addr);
    if (!ram)
        return;
    memcpy(ram, half, 2);
    if (addr == VIEWER + VIEWER_LENGTH + 2)
        print(board, media);
}
