#include "pipeline/draw.h"

const datapath gp_rdp_portable_datapath = {walk, draw, draw_span, draw_lines};
