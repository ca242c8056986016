/* The N64's main memory, and the timing of the RDP's port to it. docs/rdp-schedule.md has the
 * rules.
 *
 *   gp_rdram_reply reply = gp_rdram_port_reply(&port);      this cycle's inputs to the RDP
 *   gp_rdram_port_clock(&port, memory, &request);           its outputs, at the clock's edge
 */
#ifndef GOLDPIN_RDRAM_H
#define GOLDPIN_RDRAM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { GP_RDRAM_ADDRESSES = 1 << 24, GP_RDRAM_BANKS = 16, GP_RDRAM_MAX_LATENCY = 8 };

typedef struct {
    uint8_t *bytes; /* big-endian */
    uint32_t size;  /* a multiple of 8 */
    /* A lone RSP needs neither of these. */
    uint8_t *hidden;     /* the two ninth bits of each halfword, in a byte */
    const uint8_t *dmem; /* the RSP's 4 KiB */
} gp_rdram;

/* Any writer but the RDP gives both ninth bits the halfword's lowest bit. */
static inline void gp_rdram_follow_hidden(gp_rdram memory, uint32_t addr, uint32_t size) {
    for (uint32_t odd = addr | 1; odd < addr + size; odd += 2)
        memory.hidden[odd / 2] = memory.bytes[odd] & 1 ? 3 : 0;
}

/* The CPU's access to a word of the RCP, by its address from $04000000. */
typedef struct {
    uint32_t addr;
    uint32_t data; /* to write, or as read once it has been served */
    bool writes, served;
} gp_host_access;

typedef struct {
    bool valid, writes, last, from_dmem;
    uint32_t addr;
    uint64_t data;
    uint8_t hidden, mask;
} gp_rdram_request;

typedef struct {
    bool ready, returns;
    uint8_t hidden;
    uint64_t data;
} gp_rdram_reply;

/* No pointers: a snapshot is a copy. */
typedef struct {
    uint32_t stall_state; /* 0 for no stalls */
    uint16_t open_row[GP_RDRAM_BANKS];
    bool dirty[GP_RDRAM_BANKS];
    uint8_t spare_clocks, latency;
    bool wrote_last;
    bool in_burst;
    uint8_t wait;
    uint8_t returning; /* a bit for each of the cycles to come */
    struct {
        uint64_t data;
        uint8_t hidden;
    } returns[GP_RDRAM_MAX_LATENCY];
} gp_rdram_port;

/* A seed of 0 gives the calibrated timing, with no stalls. */
void gp_rdram_port_power(gp_rdram_port *port, uint32_t stall_seed);

gp_rdram_reply gp_rdram_port_reply(const gp_rdram_port *port);
void gp_rdram_port_clock(gp_rdram_port *port, gp_rdram memory, const gp_rdram_request *request);

#ifdef __cplusplus
}
#endif

#endif
