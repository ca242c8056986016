/* On x86-64 the build gives this file -mavx2. */
#include "pipeline/draw.h"

const datapath gp_rdp_avx2_datapath = {walk, draw, draw_span, draw_lines};
