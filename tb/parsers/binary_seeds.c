/* Writes the binary fuzzers' seeds, a folder of each kind, from the project's own programs.
 * Usage: binary-seeds FOLDER NES_ROM RSP_ELF */
#include "base/system.h"
#include "engine/archive.h"
#include "files/checkpoint_file.h"
#include "files/rdp_file.h"
#include "verify/rcp_programs.h"
#include "verify/rdp_programs.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

static const char *top;

static const char *path_of(const char *kind, const char *name, uint32_t number) {
    g_autofree char *folder = g_build_filename(top, kind, NULL);
    g_autofree char *path = number ? g_strdup_printf("%s/%s-%" PRIu32, folder, name, number)
                                   : g_build_filename(folder, name, NULL);
    g_assert(make_folder(folder, NULL));
    return g_intern_string(path);
}

static void save(const char *path, const void *bytes, size_t size) {
    g_assert(g_file_set_contents_full(path, bytes, (gssize)size, 0, 0666, NULL));
}

static void save_bytes(const char *path, GBytes *bytes) {
    save(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void add_chunk(GByteArray *unif, const char *tag, const void *bytes, uint32_t size) {
    g_byte_array_append(unif, (const uint8_t *)tag, 4);
    g_byte_array_append(unif, (const uint8_t *)&(uint32_t){GUINT32_TO_LE(size)}, 4);
    g_byte_array_append(unif, bytes, size);
}

/* Each board under both headers, with a program that writes all over it and the PPU. */
static void nes_roms(GBytes *whole) {
    static const uint8_t mappers[] = {0, 1, 2, 3, 4, 7, 9, 11, 34, 66};
    static const uint8_t code[] = {0xE8, 0x8A, 0x9D, 0x00, 0x80, 0x9D, 0x00, 0xBF, 0x9D, 0x00,
                                   0xDF, 0x9D, 0x00, 0x20, 0xBD, 0x00, 0x60, 0x4C, 0x00, 0x80};
    for (uint32_t i = 0; i < 2 * sizeof mappers; i++) {
        uint8_t mapper = mappers[i / 2], rom[16 + 64] = "NES\x1A\2";
        rom[5] = i % 3;
        rom[6] = (uint8_t)(mapper << 4);
        rom[7] = (mapper & 0xF0) | i % 2 * 8;
        rom[10] = i % 2 * 0x77;
        memcpy(rom + 16, code, sizeof code);
        rom[sizeof rom - 3] = 0x80;
        save(path_of("nes_rom", "board", i + 1), rom, sizeof rom);
    }
    g_autoptr(GByteArray) unif = g_byte_array_append(g_byte_array_new(), (uint8_t[32]){"UNIF"}, 32);
    add_chunk(unif, "MAPR", "NES-SNROM", 10);
    add_chunk(unif, "MIRR", "\1", 1);
    save(path_of("nes_rom", "unif", 1), unif->data, unif->len);
    add_chunk(unif, "PRG0", g_bytes_get_region(whole, 0x4000, 16, 1), 0x4000);
    save(path_of("nes_rom", "unif", 2), unif->data, unif->len);
}

static void zip(uint32_t number, const char *options, GBytes *rom) {
    struct archive *writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_set_options(writer, options);
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_filename(writer, path_of("zip", "zip", number));
    for (uint32_t i = 0; i < 2; i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, i ? "game" : "readme");
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(writer, entry);
        archive_write_data(writer, i ? g_bytes_get_data(rom, NULL) : "hello", i ? 64 : 5);
        archive_entry_free(entry);
    }
    archive_write_free(writer);
}

static void put_words(uint8_t *at, const uint32_t *words, size_t size) {
    for (size_t i = 0; i < size / 4; i++)
        memcpy(at + 4 * i, &(uint32_t){GUINT32_TO_BE(words[i])}, 4);
}

/* As libdragon packs one: a decompressor, a plain segment and a compressed one. */
static void n64_elf_rom(void) {
    /* clang-format off */
    static const uint32_t header[] = {0x80371240, 0, 0x80000400, [0x10] = 0x3C027F45};
    static const uint32_t elf[] = {
        0x7F454C46, 0x01020100, [6] = 0x80000400, 0x40, [11] = 3 << 16, [16] =
        0x64E36341, 0xA0, 0,          0,          20, 0, 0,      0,
        1,          0xB4, 0x80000400, 0,          8,  0, 0,      0,
        1,          0xB4, 0x80001008, 0x80001000, 4,  0, 0x1000, 0,
        0x8C880000, 0xACC80000, 0xACC80004, 0x03E00008, 0x00A51021, /* copies a word twice */
        0x1000FFFF, 0};
    /* clang-format on */
    uint8_t rom[0x1000 + sizeof elf] = {0};
    put_words(rom, header, sizeof header);
    put_words(rom + 0x1000, elf, sizeof elf);
    save(path_of("n64_rom", "elf", 0), rom, sizeof rom);
    uint8_t swapped[sizeof rom];
    for (size_t i = 0; i < sizeof rom; i++)
        swapped[i] = rom[i ^ 1];
    save(path_of("n64_rom", "swapped", 0), swapped, sizeof rom);
}

static void rdp_dumps(void) {
    static const uint32_t vi[] = {0x3216, 0x1000, 64,       2,        0,     0,     525,
                                  3093,   0,      0x6C00EC, 0x250045, 0xE04, 0x200, 0x400};
    for (uint32_t seed = 1; seed <= 24; seed++) {
        g_autoptr(rdp_program) program = rdp_random_program(seed, seed % 2 ? RDP_WILD : RDP_LEGAL);
        g_autoptr(rdp_program) brief = rdp_program_new(program->rdram_size);
        for (size_t i = 0; i < program->records->len && brief->data->len < 1500; i++) {
            const rdp_record *r = rdp_record_at(program, i);
            if (r->type != RDP_END_FILE && r->type != RDP_SET_VI)
                rdp_program_add(brief, r->type, r->address,
                                r->type == RDP_COMMAND ? r->size : MIN(r->size, 64),
                                r->size ? rdp_record_data(program, r) : NULL);
        }
        for (uint32_t i = 0; seed % 4 == 0 && i < G_N_ELEMENTS(vi); i++)
            rdp_program_add(brief, RDP_SET_VI, i, vi[i], NULL);
        rdp_program_add(brief, RDP_END_FRAME, 0, 0, NULL);
        g_assert(rdp_file_save(brief, path_of("rdp_dump", "list", seed), NULL));
    }
}

static void records(void) {
    g_auto(archive) a = archive_for_storing();
    g_autoptr(GString) text = g_string_new("text");
    g_autoptr(GArray) array = g_array_set_size(g_array_new(false, true, sizeof(side_progress)), 2);
    archive_number(&a, "number", &(uint64_t){1});
    archive_text(&a, "text", text);
    archive_array(&a, "array", progress_table(), array);
    archive_memory(&a, "memory", (uint8_t[2048]){1}, 2048);
    save(path_of("records", "plain", 0), a.stored->data, a.stored->len);
    g_assert(checkpoint_file_write(path_of("records", "packed", 0), a.stored, NULL));
}

/* See edits.h. */
static void edits(void) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < 32; i++) {
        uint32_t words[] = {g_rand_int(dice), g_rand_int(dice), g_rand_int(dice), g_rand_int(dice)};
        *(uint8_t *)words = (uint8_t)i;
        save(path_of("edits", "edits", i + 1), words, 13);
    }
}

int main(int argc, char **argv) {
    g_assert(argc == 4);
    top = argv[1];
    g_autoptr(GBytes) nes = read_file(argv[2], NULL), elf = read_file(argv[3], NULL);
    g_autoptr(GBytes) n64 = rcp_program((rcp_recipe){rcp_family_count(false) - 1, 1, 64});
    g_autoptr(rdp_program) list = rdp_random_program(2, RDP_LEGAL);
    save_bytes(path_of("programs", "game.nes", 0), nes);
    save_bytes(path_of("programs", "program.elf", 0), elf);
    save_bytes(path_of("programs", "link.z64", 0), n64);
    g_assert(rdp_file_save(list, path_of("programs", "list.rdp", 0), NULL));
    for (uint32_t family = 0; rcp_family_at(family); family++) {
        g_autoptr(GBytes) rom = rcp_program((rcp_recipe){family, family, 8});
        save_bytes(path_of("n64_rom", "link", family + 1), rom);
    }
    n64_elf_rom();
    nes_roms(nes);
    zip(1, "compression=store", nes);
    zip(2, "compression=deflate", n64);
    zip(3, "zip64", nes);
    rdp_dumps();
    records();
    edits();
    return 0;
}
