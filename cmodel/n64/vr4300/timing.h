/* In CPU cycles. A memory cost is added to the instruction's own cycle; a latency includes it. */
#ifndef VR4300_TIMING_H
#define VR4300_TIMING_H

enum {
    UNCACHED_LOAD_COST = 31,
    UNCACHED_STORE_PERIOD = 18, /* the write buffer passes on one store in this time */
    WRITE_BUFFER_DEPTH = 4,
    DCACHE_FILL_COST = 40,
    ICACHE_FILL_COST = 48,
    WRITE_BACK_COST = 30,
    EXCEPTION_COST = 2,

    MULTIPLY_LATENCY = 5,
    DOUBLE_MULTIPLY_LATENCY = 8,
    DIVIDE_LATENCY = 37,
    DOUBLE_DIVIDE_LATENCY = 69,

    FLOAT_ADD_LATENCY = 3,
    FLOAT_CONVERT_LATENCY = 5,
    FLOAT_TRIVIAL_LATENCY = 2, /* of the longer operations, on 0 or infinity */
    FLOAT_NARROW_LATENCY = 2,
    FLOAT_DIVIDE_LATENCY = 29, /* and the square root's */
    DOUBLE_FLOAT_DIVIDE_LATENCY = 58,
};

#endif
