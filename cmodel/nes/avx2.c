/* On x86-64 the build gives this file -mavx2. */
#include "kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { WIDTH = 32 };

ALWAYS_INLINE __m256i load(const void *from) {
    return _mm256_loadu_si256(from);
}

ALWAYS_INLINE __m256i bytes_of(uint32_t value) {
    return _mm256_set1_epi8((char)value);
}

typedef struct {
    __m256i tiles, sprites;  /* the palette's halves */
    __m256i color, emphasis; /* the bits of an entry that show; and as pixels */
} painter;

ALWAYS_INLINE void color(const painter *p, const uint8_t *line, __m256i out[2]) {
    /* Unpacking works within each half, so the quarters change places first. */
    __m256i addr = _mm256_permute4x64_epi64(load(line), 0xD8);
    __m256i pattern = _mm256_and_si256(addr, bytes_of(PIXEL_PATTERN));
    addr = _mm256_sign_epi8(_mm256_and_si256(addr, bytes_of(PIXEL_ADDRESS)), pattern);
    __m256i entry =
        _mm256_blendv_epi8(_mm256_shuffle_epi8(p->tiles, addr),
                           _mm256_shuffle_epi8(p->sprites, addr), _mm256_slli_epi16(addr, 3));
    __m256i low = _mm256_and_si256(entry, p->color);
    __m256i high = _mm256_srli_epi16(_mm256_and_si256(entry, bytes_of(PALETTE_UNSET)), 6);
    out[0] = _mm256_or_si256(_mm256_unpacklo_epi8(low, high), p->emphasis);
    out[1] = _mm256_or_si256(_mm256_unpackhi_epi8(low, high), p->emphasis);
}

static void paint(const uint8_t palette[32], pixel_tint tint, const uint8_t *line, uint16_t *pixels,
                  uint32_t from, uint32_t to) {
    painter p = {_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)palette)),
                 _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(palette + 16))),
                 bytes_of(tint.color_bits),
                 _mm256_set1_epi16((int16_t)(tint.emphasis << GP_EMPHASIS_SHIFT))};
    __m256i out[2];
    size_t x = from;
    for (; x + WIDTH <= to; x += WIDTH) {
        color(&p, line + x, out);
        _mm256_storeu_si256((void *)(pixels + x), out[0]);
        _mm256_storeu_si256((void *)(pixels + x + WIDTH / 2), out[1]);
    }
    if (x == to)
        return;
    x = x < GP_SCREEN_WIDTH - WIDTH ? x : GP_SCREEN_WIDTH - WIDTH;
    color(&p, line + x, out);
    for (size_t half = 0; half < 2; half++, x += WIDTH / 2) {
        __m256i lanes = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        __m256i inside =
            _mm256_andnot_si256(_mm256_cmpgt_epi16(_mm256_set1_epi16((int16_t)(from - x)), lanes),
                                _mm256_cmpgt_epi16(_mm256_set1_epi16((int16_t)(to - x)), lanes));
        _mm256_storeu_si256((void *)(pixels + x),
                            _mm256_blendv_epi8(load(pixels + x), out[half], inside));
    }
}

ALWAYS_INLINE __m256i sixteen_ys(const uint8_t *oam) {
    __m256i y = _mm256_set1_epi32(0xFF);
    return _mm256_packus_epi32(_mm256_and_si256(load(oam), y),
                               _mm256_and_si256(load(oam + WIDTH), y));
}

static uint64_t sprites_on(const uint8_t oam[256], uint8_t line, uint8_t height) {
    __m256i highest = bytes_of(line >= height ? line - height + 1U : 0), lowest = bytes_of(line);
    uint64_t found = 0;
    for (size_t half = 0; half < 2; half++) {
        const uint8_t *first = oam + 128 * half;
        __m256i ys = _mm256_permutevar8x32_epi32(
            _mm256_packus_epi16(sixteen_ys(first), sixteen_ys(first + 64)),
            _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        __m256i clamped = _mm256_min_epu8(_mm256_max_epu8(ys, highest), lowest);
        found |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(clamped, ys))
                 << WIDTH * half;
    }
    return found;
}

static void add_step(uint32_t changes[GP_SOUND_TAPS], const int16_t rises[GP_SOUND_TAPS],
                     int16_t height) {
    __m256i factor = _mm256_set1_epi32((uint16_t)height);
    for (size_t tap = 0; tap < GP_SOUND_TAPS; tap += 8) {
        __m256i rise = _mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)(rises + tap)));
        _mm256_storeu_si256((void *)(changes + tap),
                            _mm256_add_epi32(load(changes + tap), _mm256_madd_epi16(rise, factor)));
    }
}

const nes_kernels gp_nes_avx2_kernels = {paint, sprites_on, add_step};
#endif
