#include "sockets/rdp/television.h"

#include <string.h>

static uint32_t parity(const uint32_t *vi) {
    return vi[GP_VI_V_CURRENT] & 1;
}

void television_end_field(television *tv, const uint32_t *vi) {
    memcpy(tv->fields[parity(vi)], vi, sizeof tv->fields[0]);
}

/* Memory is as it is now, so a field from another buffer may already have been drawn over. */
static bool interlaces(const uint32_t *vi, const uint32_t *other) {
    int64_t distance = (int64_t)vi[GP_VI_ORIGIN] - other[GP_VI_ORIGIN];
    int64_t row_size = (vi[GP_VI_WIDTH] & 0xFFF) * (vi[GP_VI_CONTROL] & GP_VI_32_BIT ? 4L : 2L);
    return vi[GP_VI_CONTROL] & GP_VI_SERRATE && vi[GP_VI_CONTROL] == other[GP_VI_CONTROL] &&
           vi[GP_VI_V_TOTAL] == other[GP_VI_V_TOTAL] && ABS(distance) <= row_size;
}

picture *television_picture(const television *tv, const uint32_t *vi, gp_rdram memory) {
    uint32_t height = 2 * gp_vi_output_lines(vi);
    picture *p = g_malloc(sizeof *p + (size_t)height * GP_VI_OUTPUT_ROW_SIZE);
    *p = (picture){GP_VI_OUTPUT_WIDTH, height};
    const uint32_t *other = tv->fields[!parity(vi)];
    for (size_t row = 0; row < 2; row++) {
        /* The odd field is the upper one. */
        bool is_other = row == parity(vi) && interlaces(vi, other);
        gp_vi_output_field(is_other ? other : vi, memory, p->rgb + row * GP_VI_OUTPUT_ROW_SIZE,
                           (size_t)2 * GP_VI_OUTPUT_ROW_SIZE);
    }
    return p;
}
