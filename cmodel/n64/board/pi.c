/* The parallel interface: DMA, and the CPU's own way to the cartridge. A DMA moves its data as it
 * starts, and is then busy for as long as the bus would take. */
#include "internal.h"

enum { PI_DRAM_ADDR, PI_CART_ADDR, PI_READ_LENGTH, PI_WRITE_LENGTH, PI_STATUS, PI_TIMING };
enum { LATENCY, PULSE_WIDTH, PAGE_SIZE, RELEASE, TIMINGS, ADDRESSES = 16 };
enum { DMA_BUSY = 1, IO_BUSY = 2, ERROR = 4, INTERRUPT = 8 };
enum { RESETS = 1, CLEARS_INTERRUPT = 2 };
enum { DRAM_ADDR_BITS = 0xFFFFFE, LENGTH_BITS = 0xFFFFFF, BUFFER_SIZE = 128 };

/* In RCP cycles. */
enum { ADDRESS_COST = 15, BUFFER_COST = 28 };

static const uint8_t timing_bits[TIMINGS] = {0xFF, 0xFF, 0x0F, 0x03};

/* The boot firmware takes the first domain's timing from the ROM's first word. */
void gp_pi_reset(gp_n64_board *board, const gp_n64_media *media) {
    uint8_t *timing = board->pi.timing[0];
    timing[LATENCY] = media->rom[3];
    timing[PULSE_WIDTH] = media->rom[2];
    timing[PAGE_SIZE] = media->rom[1] & timing_bits[PAGE_SIZE];
    timing[RELEASE] = media->rom[1] >> 4 & timing_bits[RELEASE];
}

static const uint8_t *timing_at(const gp_n64_pi *pi, uint32_t addr) {
    return pi->timing[(addr >= DISK_REGISTERS && addr < DISK_ROM) ||
                      (addr >= CART_SAVE && addr < CART_ROM)];
}

static uint32_t page_size_at(const gp_n64_pi *pi, uint32_t addr) {
    return 4U << timing_at(pi, addr)[PAGE_SIZE];
}

static uint64_t bus_cycles(const gp_n64_pi *pi, uint32_t addr, uint32_t size) {
    const uint8_t *timing = timing_at(pi, addr);
    uint32_t page = page_size_at(pi, addr);
    uint64_t pages = (addr % page + size + page - 1) / page, halves = (size + 1) / 2;
    return pages * (ADDRESS_COST + timing[LATENCY]) +
           halves * (timing[PULSE_WIDTH] + timing[RELEASE] + 2U);
}

/* With no device, the bus keeps the low half of the last address sent: `first`, or a page's. */
static void read_bus(gp_n64_board *board, const gp_n64_media *media, uint32_t first, uint8_t *bytes,
                     uint32_t size) {
    gp_n64_pi *pi = &board->pi;
    for (uint32_t i = 0; i < size; i += 2, pi->cart_addr += 2) {
        if (gp_cartridge_read(board, media, pi->cart_addr, bytes + i))
            continue;
        uint64_t sent = later(first, pi->cart_addr & -page_size_at(pi, pi->cart_addr));
        bytes[i] = (uint8_t)(sent >> 8);
        bytes[i + 1] = (uint8_t)sent;
    }
}

/* Each fill of the buffer loses as many bytes as its address is past a multiple of 8, and only a
 * short first one can end on an odd byte (n64-systemtest, cart_memory). */
static void copy_to_rdram(gp_n64_board *board, const gp_n64_media *media, uint32_t size) {
    gp_n64_pi *pi = &board->pi;
    uint32_t first = pi->cart_addr, still_held = 0;
    for (uint32_t done = 0; done < size;) {
        uint32_t skew = pi->dram_addr % 8, row_left = RDRAM_ROW - pi->dram_addr % RDRAM_ROW;
        uint32_t room = (uint32_t)earlier(BUFFER_SIZE - skew - still_held, row_left);
        uint32_t taken = (uint32_t)earlier(room, size - done);
        uint8_t buffer[BUFFER_SIZE];
        read_bus(board, media, first, buffer, taken);
        if (done || taken + 1 >= BUFFER_SIZE - skew)
            taken += taken & 1;
        uint32_t kept = taken > skew ? taken - skew : 0;
        gp_ri_put(media->rdram, pi->dram_addr, buffer, kept);
        pi->dram_addr = (pi->dram_addr + kept + 7) & ~7U & DRAM_ADDR_BITS;
        still_held = row_left < 8 ? skew : 0;
        done += taken;
    }
}

static void copy_to_cartridge(gp_n64_board *board, const gp_n64_media *media, uint32_t size) {
    gp_n64_pi *pi = &board->pi;
    for (uint32_t done = 0; done < size; done += 2, pi->cart_addr += 2) {
        uint8_t half[2];
        gp_ri_fetch(media->rdram, pi->dram_addr, half, sizeof half);
        gp_cartridge_write(board, media, pi->cart_addr, half);
        pi->dram_addr = (pi->dram_addr + 2) & DRAM_ADDR_BITS;
    }
}

static void start_dma(gp_n64_board *board, const gp_n64_media *media, bool to_rdram,
                      uint32_t size) {
    uint64_t buffers = (size + BUFFER_SIZE - 1) / BUFFER_SIZE;
    uint64_t cycles = bus_cycles(&board->pi, board->pi.cart_addr, size) + buffers * BUFFER_COST;
    schedule(board, GP_N64_PI_ENDS, board_now(board) + cycles);
    if (to_rdram)
        copy_to_rdram(board, media, size);
    else
        copy_to_cartridge(board, media, size);
}

static uint32_t busy_flags(const gp_n64_board *board) {
    return (board->due[GP_N64_PI_ENDS] != NEVER ? DMA_BUSY : 0) |
           (board_now(board) < board->pi.latched_until ? IO_BUSY : 0);
}

uint32_t gp_pi_read(const gp_n64_board *board, uint32_t addr) {
    const gp_n64_pi *pi = &board->pi;
    uint32_t which = addr / 4 % ADDRESSES, timing = which - PI_TIMING;
    switch (which) {
    case PI_DRAM_ADDR: return pi->dram_addr;
    case PI_CART_ADDR: return pi->cart_addr;
    case PI_READ_LENGTH:
    case PI_WRITE_LENGTH: return BUFFER_SIZE - 1;
    case PI_STATUS:
        return busy_flags(board) | (pi->error ? ERROR : 0) |
               (board->mi.lines & MI_PI ? INTERRUPT : 0);
    default: return timing < 2 * TIMINGS ? pi->timing[timing / TIMINGS][timing % TIMINGS] : 0;
    }
}

static void write_status(gp_n64_board *board, uint32_t word) {
    if (word & RESETS) {
        board->due[GP_N64_PI_ENDS] = NEVER;
        board->pi.error = false;
    }
    if (word & CLEARS_INTERRUPT)
        gp_mi_set_line(board, MI_PI, false);
}

void gp_pi_write(gp_n64_board *board, const gp_n64_media *media, uint32_t addr, uint32_t word) {
    gp_n64_pi *pi = &board->pi;
    uint32_t which = addr / 4 % ADDRESSES, timing = which - PI_TIMING;
    if (which == PI_STATUS)
        write_status(board, word);
    else if (busy_flags(board))
        pi->error = true;
    else if (which == PI_DRAM_ADDR)
        pi->dram_addr = word & DRAM_ADDR_BITS;
    else if (which == PI_CART_ADDR)
        pi->cart_addr = word & ~1U;
    else if (which < PI_STATUS)
        start_dma(board, media, which == PI_WRITE_LENGTH, (word & LENGTH_BITS) + 1);
    else if (timing < 2 * TIMINGS)
        pi->timing[timing / TIMINGS][timing % TIMINGS] = word & timing_bits[timing % TIMINGS];
}

/* The word starts at the halfword asked for, so narrow loads miss every other one. */
uint32_t gp_pi_load(gp_n64_board *board, const gp_n64_media *media, uint32_t addr) {
    gp_n64_pi *pi = &board->pi;
    if (busy_flags(board) & IO_BUSY) {
        stall_until(board, pi->latched_until);
        return pi->latch;
    }
    uint8_t bytes[4];
    pi->cart_addr = addr & ~1U;
    stall_until(board, board_now(board) + bus_cycles(pi, addr & ~3U, sizeof bytes));
    read_bus(board, media, pi->cart_addr, bytes, sizeof bytes);
    return get_word(bytes);
}

/* Programs write to an ISViewer without waiting, as only emulators have one now. */
void gp_pi_store(gp_n64_board *board, const gp_n64_media *media, uint32_t addr, uint32_t word) {
    gp_n64_pi *pi = &board->pi;
    addr &= ~3U;
    if (!gp_cartridge_is_viewer(media, addr)) {
        if (busy_flags(board) & IO_BUSY)
            return;
        pi->latch = word;
        pi->latched_until = board_now(board) + bus_cycles(pi, addr, sizeof word);
    }
    uint8_t bytes[4];
    put_word(bytes, word);
    gp_cartridge_write(board, media, addr, bytes);
    gp_cartridge_write(board, media, addr + 2, bytes + 2);
    pi->cart_addr = addr + 4;
}
