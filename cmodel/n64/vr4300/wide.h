#ifndef VR4300_WIDE_H
#define VR4300_WIDE_H

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

#endif
