/* OAM as a dynamic memory: 32 rows, each of eight bytes and one byte of secondary OAM. */
#include "ppu_internal.h"

#include <string.h>

enum { ROW_SIZE = 8, ATTRIBUTE_CELLS = 0xE3 };

void gp_ppu_write_oam(gp_ppu *ppu, uint8_t value) {
    gp_ppu_sprites *s = &ppu->sprites;
    uint32_t row = UINT32_C(1) << s->oam_addr / ROW_SIZE;
    if (s->addr_drifted || is_refreshing(ppu))
        s->spoiled_rows |= row;
    else if (s->oam_addr % ROW_SIZE == ROW_SIZE - 1)
        s->spoiled_rows &= ~row;
    if (is_refreshing(ppu))
        return;
    s->oam[s->oam_addr] = s->oam_addr % 4 == SPRITE_ATTRIBUTE ? value & ATTRIBUTE_CELLS : value;
    s->oam_addr++;
}

/* The address steps in every even dot but dot 0. */
void gp_ppu_refresh_oam(gp_ppu *ppu, uint32_t dots) {
    if (!is_refreshing(ppu) || ppu->dot == 0)
        return;
    uint32_t steps = (ppu->dot + dots - 1) / 2 - (ppu->dot - 1U) / 2;
    ppu->sprites.oam_addr = (uint8_t)(ppu->sprites.oam_addr + steps);
    ppu->sprites.addr_drifted |= steps > 0;
}

/* As rendering starts, the row select passes from OAMADDR to the secondary address while the bit
 * lines still hold the old row, which so overwrites the new (AccuracyCoin, OAM Corruption). */
void gp_ppu_corrupt_oam(gp_ppu *ppu) {
    gp_ppu_sprites *s = &ppu->sprites;
    size_t from = s->oam_addr / ROW_SIZE;
    size_t to = s->secondary_addr;
    if (ppu->region == GP_PAL ||
        (s->secondary[to] == s->secondary[from] &&
         memcmp(&s->oam[to * ROW_SIZE], &s->oam[from * ROW_SIZE], ROW_SIZE) == 0))
        return;
    memcpy(&s->oam[to * ROW_SIZE], &s->oam[from * ROW_SIZE], ROW_SIZE);
    s->secondary[to] = s->secondary[from];
    s->spoiled_rows |= UINT32_C(1) << to;
}
