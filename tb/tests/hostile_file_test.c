/* Binary files that would take hours or all memory. tb/parsers/ looks for more. */
#include "engine/archive.h"
#include "files/checkpoint_file.h"
#include "files/rom_file.h"
#include "files/save_file.h"
#include "files/zip_file.h"
#include "sockets/nes/probes.h"
#include "sockets/rdp/describe.h"
#include "support/support.h"

#include <unistd.h>
#include <zlib.h>

static void put_little(GByteArray *to, uint32_t value, guint size) {
    g_byte_array_append(to, (const uint8_t *)&(uint32_t){GUINT32_TO_LE(value)}, size);
}

/* A member as a streaming writer leaves it, with its sizes after it: so many MiB of zeros. */
static void add_zeros(GByteArray *zip, uint32_t mebibytes) {
    static const uint8_t header[31] = {'P', 'K', 3,          4,        20,        0,
                                       8,   0,   Z_DEFLATED, [26] = 1, [30] = 'a'};
    static uint8_t zeros[1 << 20], packed[8192];
    static uLong packed_size, mebibyte_sum;
    if (!packed_size) {
        z_stream z = {.next_in = zeros,
                      .avail_in = sizeof zeros,
                      .next_out = packed,
                      .avail_out = sizeof packed};
        deflateInit2(&z, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
        deflate(&z, Z_FULL_FLUSH);
        packed_size = z.total_out;
        deflateEnd(&z);
        mebibyte_sum = crc32(0, zeros, sizeof zeros);
    }
    uLong sum = 0;
    g_byte_array_append(zip, header, sizeof header);
    for (uint32_t i = 0; i < mebibytes; i++) {
        g_byte_array_append(zip, packed, (guint)packed_size);
        sum = crc32_combine(sum, mebibyte_sum, sizeof zeros);
    }
    put_little(zip, 3, 2); /* the last block */
    g_byte_array_append(zip, (const uint8_t *)"PK\7\10", 4);
    put_little(zip, (uint32_t)sum, 4);
    put_little(zip, (uint32_t)(mebibytes * packed_size + 2), 4);
    put_little(zip, mebibytes << 20, 4);
}

static void check_zip_refused(uint32_t members, uint32_t mebibytes, const char *cause) {
    GByteArray *zip = g_byte_array_new();
    for (uint32_t i = 0; i < members; i++)
        add_zeros(zip, mebibytes);
    g_byte_array_append(zip, (const uint8_t[22]){'P', 'K', 1, 2}, 22); /* a directory, cut short */
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(zip);
    g_autoptr(GError) error = NULL;
    if (CHECK(!unzipped("bomb.zip", file, &error)))
        CHECK_HAS(error->message, cause);
}

TEST(HostileFile, AZipBombIsRefused) {
    check_zip_refused(2, 3, "holds 0 NES or N64 ROMs");
    check_zip_refused(4, 300, "unpacks to more than 1024 MiB");
    check_zip_refused(10001, 0, "more than 10000 files");
}

TEST(HostileFile, ACheckpointIsRefusedBeforeItIsUnpacked) {
    enum { RECORDS_SIZE = 20, DIGEST_SIZE = 32 };
    g_autoptr(GByteArray) records = g_byte_array_append(g_byte_array_new(), (uint8_t[8]){0}, 8);
    CHECK(checkpoint_file_write(scratch("bomb.ckpt"), records, NULL));
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(load(scratch("bomb.ckpt")));
    file->data[RECORDS_SIZE + 3] = 0x40;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, file->data, file->len - DIGEST_SIZE);
    g_checksum_get_digest(sum, file->data + file->len - DIGEST_SIZE, &(gsize){DIGEST_SIZE});
    g_autoptr(GError) error = NULL;
    if (CHECK(!checkpoint_file_read(save_bytes("bomb.ckpt", file->data, file->len), &error)))
        CHECK_HAS(error->message, "unpacks to more than 1 GiB");
}

TEST(HostileFile, AnArchiveHasAtMost16384Records) {
    g_auto(archive) stored = archive_for_storing();
    for (uint32_t count = 1; count <= 16385; count++) {
        archive_number(&stored, "n", &(uint64_t){0});
        if (count < 16384)
            continue;
        g_autoptr(GBytes) bytes = g_bytes_new(stored.stored->data, stored.stored->len);
        g_auto(archive) a = archive_for_loading(bytes);
        CHECK_EQ(archive_has_failed(&a), count > 16384);
    }
}

/* A checkpoint may hold any number for these. */
TEST(HostileFile, AnyOpcodeOrStepHasAName) {
    CHECK_HAS(rsp_socket.judge->mnemonic(255), "reserved");
    CHECK_HAS(rdp_command_name(UINT32_MAX), "No-op");
    CHECK_EQ(strlen(step_text(UINT32_MAX)), 0);
}

TEST(HostileFile, AHugeBatteryFileIsNotRead) {
    const char *path = save_text("huge.sav", "");
    g_autoptr(GError) error = NULL;
    CHECK(truncate(path, 5000000000) == 0);
    if (CHECK(!save_file_load(path, 8192, &error)))
        CHECK_HAS(error->message, "has 5000000000 bytes, and the cartridge's battery RAM has 8192");
}

TEST(HostileFile, AUnifBoardsNameIsQuotedInPart) {
    uint8_t unif[40 + 0x1000] = {'U', 'N', 'I', 'F', [32] = 'M', 'A', 'P', 'R', 0, 0x10};
    memset(unif + 40, 'X', 0x1000);
    g_autoptr(GBytes) file = g_bytes_new_static(unif, sizeof unif);
    g_autoptr(GError) error = NULL;
    if (CHECK(!unif_to_ines(file, &error)))
        CHECK_EQ(strlen(error->message), strlen("unsupported UNIF board ''") + 64);
}
