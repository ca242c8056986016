/* Lists and stores on both sides of each N64 rule's boundary. */
#ifndef TESTS_N64_LINT_CASES_H
#define TESTS_N64_LINT_CASES_H

#include "goldpin/rdp.h"

#define SCALING "copy-mode-scaling"
#define FLAG "triangle-major-flag"
#define SYNC "missing-sync"
#define SUBWORD "dmem-subword-write"
#define IMAGE "misaligned-image"
#define DMA "dma-misaligned"
#define HANG "rdp-hang"

/* clang-format off */
#define U(value, shift) ((uint64_t)(value) << (shift))
#define CMD(name) U(GP_RDP_##name, 56)
#define BOX(x0, y0, x1, y1) (U(x0, 46) | U(y0, 34) | U(x1, 14) | U(y1, 2))
#define MODES(type, bits) (CMD(SET_OTHER_MODES) | U(GP_RDP_##type, 52) | U(3, 42) | (bits))
#define SHOW(input) (CMD(SET_COMBINE) | 0xFFFFFFFFFC7038 | (input) * UINT64_C(0x8241))
#define SET_IMAGE(kind, bits, address) (CMD(SET_##kind##_IMAGE) | U(GP_RDP_##bits##_BIT, 51) | U(63, 32) | (address))
#define SCISSOR(left) (CMD(SET_SCISSOR) | BOX(left, 0, 320, 240))
#define TILE(index, tmem, bits) (CMD(SET_TILE) | U(GP_RDP_16_BIT, 51) | U(4, 41) | U(tmem, 32) | U(index, 24) | (bits))
#define LOAD(index, width, height) (CMD(LOAD_TILE) | U(index, 24) | BOX(0, 0, (width) - 1, (height) - 1))
#define TLUT(index, first, last, rows) (CMD(LOAD_TLUT) | U(index, 24) | BOX(first, 0, last, (rows) - 1))
#define RECT (CMD(FILL_RECTANGLE) | BOX(32, 8, 0, 0))
#define STEPS(dsdx, dtdy) (U((uint16_t)(int32_t)((dsdx) * 1024), 16) | (uint16_t)((dtdy) * 1024))
#define SPRITE(width, dsdx, dtdy) CMD(TEXTURE_RECTANGLE) | BOX((width) - 1, 8, 0, 0), STEPS(dsdx, dtdy)
#define EDGE(x, across, down) (U((int32_t)((x) * 65536.0) & 0xFFFFFFF, 32) | (uint32_t)(int32_t)((across) * 65536.0 / (down)))
#define TRIANGLE(left, x0, y0, x1, y1, x2, y2) \
    CMD(TRIANGLE) | U(left, 55) | U(y2, 34) | U(y1, 18) | U(y0, 2), EDGE(x1, (x2) - (x1), (y2) - (y1) + 1e-3), \
    EDGE(x0, (x2) - (x0), (y2) - (y0)), EDGE(x0, (x1) - (x0), (y1) - (y0))
#define NOP U(0, 0) | 1
#define NOPS_4 NOP, NOP, NOP, NOP
#define NOPS_12 NOPS_4, NOPS_4, NOPS_4

enum { TEX0 = 1, PRIM = 3, ENV = 5 };
enum { ALPHA_COMPARE = 1, PRIM_DEPTH = 4, Z_COMPARE = 0x10, Z_UPDATE = 0x20, IMAGE_READ = 0x40 };
#define FILLING MODES(FILL, 0)
#define COPYING MODES(COPY, 0)
#define DRAWING(input) MODES(ONE_CYCLE, 0), SHOW(input)
#define TEXTURED DRAWING(TEX0), SPRITE(16, 1, 1)
#define SHOWS_BLEND_COLOR U(GP_RDP_BLEND_COLOR, 30)

/* Each follows these, and ends at a word of 0. */
static const uint64_t preamble[] = {
    SET_IMAGE(COLOR, 16, 0x100000), SET_IMAGE(Z, 16, 0x200000), SET_IMAGE(TEXTURE, 16, 0x300000),
    SCISSOR(0), TILE(0, 0, 0), LOAD(0, 16, 16), CMD(SYNC_FULL), 0};

typedef struct {
    const char *name, *rule, *says;
    uint64_t words[32];
} list_case;

static const list_case scaling_cases[] = {
    {"one to one", "", "", {COPYING, SPRITE(16, 4, 1)}},
    {"stretched downward", "", "", {COPYING, SPRITE(16, 4, 0.25)}},
    {"a step of 1", SCALING, "DsDx is 1, and copy mode needs 4", {COPYING, SPRITE(16, 1, 1)}},
    {"shrunk", SCALING, "S moving by 8", {COPYING, SPRITE(16, 8, 1)}},
    {"mirrored", SCALING, "DsDx is -4", {COPYING, SPRITE(16, -4, 1)}},
    {"just short", SCALING, "", {COPYING, SPRITE(16, 3.999, 1)}},
    {"too little over to slip", "", "", {COPYING, SPRITE(16, 4.25, 1)}},
    {"enough over to slip", SCALING, "", {COPYING, SPRITE(20, 4.25, 1)}},
    {"a single step", "", "", {COPYING, SPRITE(4, 1, 1)}},
    {"a pixel more", SCALING, "", {COPYING, SPRITE(5, 1, 1)}},
    {"1-cycle mode", "", "", {DRAWING(TEX0), SPRITE(32, 0.5, 1)}},
    {"8 bits", "", "", {SET_IMAGE(COLOR, 8, 0x100000), COPYING, SPRITE(16, 8, 1)}},
    {"8 bits by 4", SCALING, "needs 8", {SET_IMAGE(COLOR, 8, 0x100000), COPYING, SPRITE(16, 4, 1)}},
    {"made right by the tile's shift", "", "", {TILE(0, 0, 14), COPYING, SPRITE(16, 1, 1)}},
    {"made wrong by it", SCALING, "needs 8", {TILE(0, 0, 1), COPYING, SPRITE(16, 4, 1)}},
    {"a pattern of 4 texels", "", "", {TILE(0, 0, 2 << 4), COPYING, SPRITE(16, 0, 1)}},
    {"a pattern of 8", SCALING, "", {TILE(0, 0, 3 << 4), COPYING, SPRITE(16, 0, 1)}},
    {"flipped", SCALING, "exchange S and T", {COPYING, U(1, 56) | SPRITE(16, 4, 1)}},
    {0}};

static const list_case flag_cases[] = {
    {"long edge right", "", "", {TRIANGLE(0, 150, 120, 160, 170, 250, 190)}},
    {"said to be left", FLAG, "at Y 155 it is at X 200.00, and the other edge at 157.00",
     {TRIANGLE(1, 150, 120, 160, 170, 250, 190)}},
    {"long edge left", "", "", {TRIANGLE(1, 50, 20, 90, 40, 40, 80)}},
    {"said to be right", FLAG, "Bit 55 is clear", {TRIANGLE(0, 50, 20, 90, 40, 40, 80)}},
    {"flat below", FLAG, "", {TRIANGLE(0, 50, 20, 90, 80, 40, 80)}},
    {"small", FLAG, "", {TRIANGLE(0, 50, 20, 53, 21, 50, 23)}},
    {"in a line", "", "", {TRIANGLE(0, 10, 10, 20, 40, 30, 70), TRIANGLE(1, 10, 10, 20, 40, 30, 70)}},
    {"an upright sliver", "", "", {TRIANGLE(0, 50, 20, 50.3, 120, 50, 220)}},
    {"a pixel thick", FLAG, "", {TRIANGLE(0, 50, 20, 51, 120, 50, 220)}},
    {"a sliver on its side", "", "", {TRIANGLE(0, 10, 20, 180, 21, 310, 22)}},
    {"below the scissor", "", "", {TRIANGLE(0, 50, 320, 90, 340, 40, 380)}},
    {0}};

static const list_case sync_cases[] = {
    {"fill colour", SYNC, "the fill colour while command 8, a Fill Rectangle", {FILLING, RECT, CMD(SET_FILL_COLOR) | 1}},
    {"after a sync", "", "", {FILLING, RECT, CMD(SYNC_PIPE), CMD(SET_FILL_COLOR) | 1}},
    {"after a full sync", "", "", {FILLING, RECT, CMD(SYNC_FULL), CMD(SET_FILL_COLOR) | 1}},
    {"the same value", "", "", {FILLING, RECT, CMD(SET_FILL_COLOR), FILLING}},
    {"not in fill mode", "", "", {DRAWING(PRIM), RECT, CMD(SET_FILL_COLOR) | 1}},
    {"nothing drawn", "", "", {FILLING, SCISSOR(100), RECT, CMD(SET_FILL_COLOR) | 1}},
    {"cycle type", SYNC, "Put a Sync Pipe", {FILLING, RECT, DRAWING(PRIM)}},
    {"combiner in fill mode", "", "", {FILLING, RECT, SHOW(PRIM)}},
    {"combiner", SYNC, "the combiner", {DRAWING(PRIM), RECT, SHOW(ENV)}},
    {"colour image", SYNC, "", {FILLING, RECT, SET_IMAGE(COLOR, 16, 0x180000)}},
    {"Z image unused", "", "", {DRAWING(PRIM), RECT, SET_IMAGE(Z, 16, 0x280000)}},
    {"Z image", SYNC, "", {MODES(ONE_CYCLE, Z_UPDATE), RECT, SET_IMAGE(Z, 16, 0x280000)}},
    {"what the hardware guards", "", "",
     {DRAWING(PRIM), RECT, CMD(SET_PRIM_COLOR) | 1, CMD(SET_PRIM_DEPTH) | 1, SCISSOR(4), MODES(ONE_CYCLE, Z_COMPARE | IMAGE_READ)}},
    {"environment", SYNC, "environment colour", {DRAWING(ENV), RECT, CMD(SET_ENV_COLOR) | 0x100}},
    {"environment unused", "", "", {DRAWING(PRIM), RECT, CMD(SET_ENV_COLOR) | 0x101}},
    {"23 cycles on", SYNC, "", {DRAWING(ENV), RECT, NOPS_12, NOPS_4, NOPS_4, NOP, NOP, NOP, CMD(SET_ENV_COLOR) | 0x100}},
    {"24 cycles on", "", "", {DRAWING(ENV), RECT, NOPS_12, NOPS_12, CMD(SET_ENV_COLOR) | 0x100}},
    {"blend colour", SYNC, "", {MODES(ONE_CYCLE, SHOWS_BLEND_COLOR), RECT, CMD(SET_BLEND_COLOR) | 0x100}},
    {"blend and fog unused", "", "", {DRAWING(PRIM), RECT, CMD(SET_BLEND_COLOR) | 0x101, CMD(SET_FOG_COLOR) | 0x101}},
    {"alpha threshold", SYNC, "blend alpha", {MODES(ONE_CYCLE, ALPHA_COMPARE), RECT, CMD(SET_BLEND_COLOR) | 1}},
    {"too short a sync", SYNC, "", {DRAWING(PRIM), RECT, CMD(SYNC_LOAD), MODES(ONE_CYCLE, ALPHA_COMPARE)}},
    {"long enough", "", "", {DRAWING(PRIM), RECT, CMD(SYNC_TILE), MODES(ONE_CYCLE, ALPHA_COMPARE)}},
    {"tile", SYNC, "Put a Sync Tile", {TEXTURED, TILE(0, 64, 0)}},
    {"another tile", "", "", {TEXTURED, TILE(1, 64, 0)}},
    {"tile not sampled", "", "", {DRAWING(PRIM), SPRITE(16, 1, 1), TILE(0, 64, 0)}},
    {"tile's size", "", "", {TEXTURED, CMD(SET_TILE_SIZE) | BOX(0, 0, 7, 7), SET_IMAGE(TEXTURE, 16, 0x380000)}},
    {"tile, after a later primitive", "", "", {TEXTURED, U(1, 24) | SPRITE(16, 1, 1), TILE(0, 64, 0)}},
    {"tile of a load", SYNC, "last texels", {LOAD(0, 16, 16), TILE(0, 64, 0)}},
    {"drawing after a load", "", "", {LOAD(0, 16, 16), TEXTURED}},
    {"load over a texture", SYNC, "Put a Sync Load", {TEXTURED, TILE(7, 63, 0), LOAD(7, 16, 16)}},
    {"load beside it", "", "", {TEXTURED, TILE(7, 64, 0), LOAD(7, 16, 16)}},
    {"load after its sync", "", "", {TEXTURED, CMD(SYNC_LOAD), LOAD(0, 16, 16)}},
    {"load over a palette", SYNC, "", {MODES(COPY, U(1, 47)), SPRITE(16, 4, 1), TILE(7, 256, 0), TLUT(7, 0, 15, 1)}},
    {"palette unused", "", "", {COPYING, SPRITE(16, 4, 1), TILE(7, 256, 0), TLUT(7, 0, 15, 1)}},
    {0}};

static const list_case image_cases[] = {
    {"colour at 64", "", "", {SET_IMAGE(COLOR, 16, 0x100040), RECT}},
    {"colour at 32", IMAGE, "$100020 is 32 past a multiple of 64", {SET_IMAGE(COLOR, 16, 0x100020), RECT}},
    {"never drawn on", "", "", {SET_IMAGE(COLOR, 16, 0x100002)}},
    {"Z", IMAGE, "as at $200040", {SET_IMAGE(Z, 16, 0x200008), MODES(ONE_CYCLE, Z_COMPARE), RECT}},
    {"Z unused", "", "", {SET_IMAGE(Z, 16, 0x200008), RECT}},
    {"texture at 8", "", "", {SET_IMAGE(TEXTURE, 16, 0x300008), LOAD(0, 32, 4)}},
    {"texture at 4", IMAGE, "can hang", {SET_IMAGE(TEXTURE, 16, 0x300004), LOAD(0, 8, 4)}},
    {"texture at 12", "", "", {SET_IMAGE(TEXTURE, 16, 0x30000C), LOAD(0, 32, 4)}},
    {"short rows at 20", "", "", {SET_IMAGE(TEXTURE, 16, 0x300014), LOAD(0, 28, 4)}},
    {"long rows at 20", IMAGE, "can hang", {SET_IMAGE(TEXTURE, 16, 0x300014), LOAD(0, 29, 4)}},
    {"odd palette", IMAGE, "odd address", {SET_IMAGE(TEXTURE, 16, 0x300009), TLUT(0, 0, 15, 1)}},
    {0}};

static const list_case hang_cases[] = {
    {"fill on 4 bits", HANG, "4-bit colour image", {SET_IMAGE(COLOR, 4, 0x100000), FILLING, RECT}},
    {"fill with image read", HANG, "image read", {MODES(FILL, IMAGE_READ), RECT}},
    {"fill with Z compare", HANG, "Z compare", {MODES(FILL, Z_COMPARE), RECT}},
    {"fill with Z update", HANG, "Z update", {MODES(FILL, Z_UPDATE), RECT}},
    {"and primitive depth", "", "", {MODES(FILL, Z_UPDATE | PRIM_DEPTH), RECT}},
    {"modes never drawn with", "", "", {MODES(FILL, IMAGE_READ), FILLING, RECT}},
    {"outside the scissor", "", "", {MODES(FILL, IMAGE_READ), SCISSOR(100), RECT}},
    {"copy on 32 bits", HANG, "32-bit", {SET_IMAGE(COLOR, 32, 0x100000), COPYING, SPRITE(16, 4, 1)}},
    {"copy with a left scissor", HANG, "left edge at 4", {SCISSOR(4), COPYING, SPRITE(16, 4, 1)}},
    {"fill with one", "", "", {SCISSOR(4), FILLING, RECT}},
    {"4-bit load", HANG, "4-bit texture", {SET_IMAGE(TEXTURE, 4, 0x300000), LOAD(0, 16, 16)}},
    {"palette of two rows", HANG, "2 rows", {TLUT(0, 0, 15, 2)}},
    {"palette backwards", HANG, "entry 9 back to entry 3", {TLUT(0, 9, 3, 1)}},
    {"nothing runs after it", HANG, "", {MODES(FILL, IMAGE_READ), RECT, CMD(SYNC_PIPE), COPYING, SPRITE(16, 1, 1)}},
    {0}};

enum { DMEM = 0x04000000, SP = 0x04040000, DPC = 0x04100000, AI = 0x04500000, PI = 0x04600000, SI = 0x04800000 };

typedef struct {
    const char *name, *rule, *says;
    struct {
        uint32_t addr, word, size; /* 4 if not given */
    } stores[5];
} store_case;

static const store_case store_cases[] = {
    {"a word", "", "", {{DMEM + 8, 1, 0}}},
    {"a halfword", SUBWORD, "word at $008 becomes $12345678", {{DMEM + 10, 0x12345678, 2}}},
    {"a byte of IMEM", SUBWORD, "1 byte to IMEM $001", {{DMEM + 0x1001, 0, 1}}},
    {"through a mirror", SUBWORD, "DMEM $004", {{DMEM + 0x3E004, 0, 1}}},
    {"a doubleword", SUBWORD, "lower is lost", {{DMEM, 0, 8}}},
    {"a byte elsewhere", "", "", {{0x13FF0020, 0, 1}}},
    {"SP", "", "", {{SP, 0x1008, 0}, {SP + 4, 0x2008, 0}, {SP + 8, 20, 0}}},
    {"SP's memory", DMA, "SP_MEM_ADDR is set to $00000004", {{SP, 4, 0}, {SP + 8, 7, 0}}},
    {"SP's RDRAM", DMA, "from $00002000", {{SP + 4, 0x2002, 0}, {SP + 12, 7, 0}}},
    {"put right in time", "", "", {{SP + 4, 0x2002, 0}, {SP + 4, 0x2000, 0}, {SP + 8, 7, 0}}},
    {"SP's pitch", DMA, "16 bytes apart in RDRAM, not 20", {{SP + 8, 12 << 20 | 1 << 12 | 7, 0}}},
    {"a pitch that comes out right", "", "", {{SP + 8, 12 << 20 | 1 << 12 | 3, 0}}},
    {"a single row", "", "", {{SP + 8, 12 << 20 | 7, 0}}},
    {"PI", "", "", {{PI, 0x2008, 0}, {PI + 4, 0x10001002, 0}, {PI + 12, 15, 0}}},
    {"PI's RDRAM", DMA, "first block", {{PI, 0x2004, 0}, {PI + 12, 15, 0}}},
    {"PI's cartridge", DMA, "multiple of 2", {{PI + 4, 0x10001001, 0}, {PI + 12, 15, 0}}},
    {"PI's second domain", "", "", {{PI, 0x2004, 0}, {PI + 0x2C, 7, 0}}},
    {"AI", "", "", {{AI, 0x2008, 0}, {AI + 4, 0x100, 0}}},
    {"AI's RDRAM", DMA, "AI_DRAM_ADDR", {{AI, 0x2004, 0}, {AI + 4, 0x100, 0}}},
    {"SI", "", "", {{SI, 0x2008, 0}, {SI + 16, 0x1FC007C0, 0}}},
    {"SI's RDRAM", DMA, "SI_DRAM_ADDR", {{SI, 0x2002, 0}, {SI + 4, 0x1FC007C0, 0}}},
    {"a list", "", "", {{DPC, 0x2008, 0}, {DPC + 4, 0x2018, 0}}},
    {"a list's start", DMA, "DPC_START", {{DPC, 0x2004, 0}}},
    {0}};
/* clang-format on */

#endif
