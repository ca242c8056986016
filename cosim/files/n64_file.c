#include "files/n64_file.h"

enum { ORDERS = 4, NO_ORDER = ORDERS, ENTRY_OFFSET = 8 };

#define DISK_DRIVE_BOOT 0x80270740U
#define JAPANESE_DISK 0xE848D316U
#define AMERICAN_DISK 0x2263EE56U

/* An order is what to XOR an offset with: 0 for .z64, 1 for .v64 and 3 for .n64. */
static uint32_t word_at(GBytes *file, size_t offset, uint32_t order) {
    const uint8_t *bytes = g_bytes_get_region(file, 4, offset, 1);
    uint32_t word = 0;
    for (uint32_t i = 0; bytes && i < 4; i++)
        word = word << 8 | bytes[i ^ order];
    return word;
}

/* The first word is the cartridge's timing, which is nearly always $80371240. */
static bool has_usual_timing(GBytes *file, uint32_t order) {
    return word_at(file, 0, order) >> 8 == 0x803712;
}

/* Otherwise it takes an entry in RDRAM too, and more bytes than an RSP's image has. */
static bool has_other_timing(GBytes *file, uint32_t order) {
    return g_bytes_get_size(file) > N64_SMALLEST_ROM && word_at(file, 0, order) >> 24 == 0x80 &&
           (word_at(file, ENTRY_OFFSET, order) & 0xDF800003) == 0x80000000;
}

static uint32_t find_order(GBytes *file) {
    uint32_t found = NO_ORDER;
    for (uint32_t order = 0; order < ORDERS; order++) {
        if (has_usual_timing(file, order))
            return order;
        if (found == NO_ORDER && has_other_timing(file, order))
            found = order;
    }
    return found;
}

static bool is_for_disk_drive(GBytes *file) {
    for (uint32_t order = 0; order < ORDERS && g_bytes_get_size(file) > N64_SMALLEST_ROM; order++) {
        uint32_t first = word_at(file, 0, order);
        if (first == DISK_DRIVE_BOOT || first == JAPANESE_DISK || first == AMERICAN_DISK)
            return true;
    }
    return false;
}

bool is_n64_rom(GBytes *file) {
    return find_order(file) != NO_ORDER || is_for_disk_drive(file);
}

static bool check(GBytes *file, GError **error) {
    size_t size = g_bytes_get_size(file);
    if (size == 0)
        return FAIL(error, EXIT_BAD_INPUT, "the file is empty");
    if (is_for_disk_drive(file))
        return FAIL(error, EXIT_BAD_INPUT, "this is an image for the 64DD, which is not modelled");
    if (find_order(file) == NO_ORDER)
        return FAIL(error, EXIT_BAD_INPUT,
                    "not an N64 ROM: it does not start with 80 37 12 40, in any byte order");
    if (size < N64_SMALLEST_ROM)
        return FAIL(error, EXIT_BAD_INPUT,
                    "truncated: an N64 ROM's header and boot code take %d bytes, and this has %zu",
                    N64_SMALLEST_ROM, size);
    if (size > N64_LARGEST_ROM)
        return FAIL(error, EXIT_BAD_INPUT,
                    "an N64 can address %d MiB of ROM, and this has %zu bytes",
                    N64_LARGEST_ROM >> 20, size);
    return true;
}

GBytes *n64_file_parse(GBytes *file, GError **error) {
    if (!check(file, error))
        return NULL;
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    uint32_t order = find_order(file);
    if (order == 0 && size % 4 == 0)
        return g_bytes_ref(file);
    size_t padded = (size + 3) & ~(size_t)3;
    uint8_t *rom = g_malloc0(padded);
    for (size_t i = 0; i < size; i++)
        rom[i ^ order] = bytes[i];
    return g_bytes_new_take(rom, padded);
}
