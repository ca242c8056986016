/* --vi-filter: the VI's last two fields as one picture. */
#ifndef SOCKETS_RDP_TELEVISION_H
#define SOCKETS_RDP_TELEVISION_H

#include "engine/side.h"
#include "goldpin/vi_output.h"

/* No pointers. The VI's registers as the last even field and the last odd one ended. */
typedef struct {
    uint32_t fields[2][GP_VI_REGISTERS];
} television;

void television_end_field(television *tv, const uint32_t *vi);

/* Twice as high as a field. `vi` is the registers now. */
picture *television_picture(const television *tv, const uint32_t *vi, gp_rdram memory);

#endif
