/* How many fields a second the N64's video interface sends. */
#ifndef GOLDPIN_VI_RATE_H
#define GOLDPIN_VI_RATE_H

#include "goldpin/n64_board.h"

#ifdef __cplusplus
extern "C" {
#endif

/* By its registers. 0 while it is off, or is set so wildly that a field is not a frame. */
double gp_vi_field_rate(const gp_n64_board *board);

/* In the usual mode of the board's region, without interlace. */
double gp_vi_usual_field_rate(const gp_n64_board *board);

#ifdef __cplusplus
}
#endif

#endif
