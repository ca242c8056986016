/* An access goes to a cache, to RDRAM or to the bus. */
#include "cache.h"
#include "timing.h"

static bool read_uncached(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t addr, uint32_t size,
                          uint64_t *value) {
    if (addr < bus->rdram.size) {
        *value = rdram_load(bus->rdram, addr, size);
        cpu->cycle += UNCACHED_LOAD_COST;
        return true;
    }
    uint32_t word = 0;
    cpu->waits = !bus->load(bus->context, addr, size, &word);
    *value = extract_span((uint64_t)word << 32 | word, addr, size);
    return !cpu->waits;
}

static void queue_write(gp_vr4300 *cpu) {
    uint64_t longest_queue = (uint64_t)WRITE_BUFFER_DEPTH * UNCACHED_STORE_PERIOD;
    uint64_t start = cpu->writes_end > cpu->cycle ? cpu->writes_end : cpu->cycle;
    cpu->writes_end = start + UNCACHED_STORE_PERIOD;
    if (cpu->writes_end - cpu->cycle > longest_queue)
        cpu->cycle = cpu->writes_end - longest_queue;
}

/* The RCP serves a cache from RDRAM alone. */
static bool is_cached(const gp_vr4300_bus *bus, physical at) {
    return at.cached && at.addr < bus->rdram.size;
}

static void bring_line(gp_vr4300 *cpu, const gp_vr4300_bus *bus, const span *bytes) {
    if (!tag_hits(*dcache_tag(cpu, bytes->vaddr), bytes->at.addr))
        gp_vr4300_fill_dcache(cpu, bus->rdram, bytes->vaddr, bytes->at.addr);
}

bool gp_vr4300_read(gp_vr4300 *cpu, const gp_vr4300_bus *bus, const span *from, uint64_t *value) {
    if (!is_cached(bus, from->at))
        return read_uncached(cpu, bus, from->at.addr, from->size, value);
    bring_line(cpu, bus, from);
    *value = extract_span(*dcache_doubleword(cpu, from->vaddr), from->at.addr, from->size);
    return true;
}

void gp_vr4300_write(gp_vr4300 *cpu, const gp_vr4300_bus *bus, const span *to, uint64_t value) {
    uint32_t addr = to->at.addr;
    if (is_cached(bus, to->at)) {
        bring_line(cpu, bus, to);
        dcache_store(cpu, to->vaddr, addr, to->size, value);
    } else if (addr < bus->rdram.size && !cpu->diverts_store) {
        rdram_store(bus->rdram, addr, to->size, value);
        queue_write(cpu);
    } else {
        uint64_t shifted = value << span_shift(addr, to->size);
        uint64_t word = (uint32_t)(addr & 4 ? shifted : shifted >> 32);
        if (addr < bus->rdram.size)
            bus->diverted_store(bus->context, addr, to->size > 4 ? shifted : word << 32 | word);
        else
            bus->store(bus->context, addr, to->size, (uint32_t)word);
    }
}

bool gp_vr4300_fetch(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t *word) {
    if (cpu->pc % 4)
        return gp_vr4300_raise_at(cpu, ADDRESS_LOAD, cpu->pc, false);
    physical at;
    if (!gp_vr4300_translate(cpu, cpu->pc, false, &at))
        return false;

    uint32_t swap = is_little_endian(cpu) ? 4 : 0;
    if (!is_cached(bus, at)) {
        uint64_t value;
        bool answered = read_uncached(cpu, bus, at.addr ^ swap, 4, &value);
        *word = (uint32_t)value;
        return answered;
    }
    if (!tag_hits(*icache_tag(cpu, cpu->pc), at.addr))
        gp_vr4300_fill_icache(cpu, bus->rdram, cpu->pc, at.addr);
    *word = icache_entry(cpu, cpu->pc ^ swap)->word;
    /* The short way skips the checks that the other modes need. */
    if (!swap && (privilege_of(cpu) == KERNEL || in_64_bit_mode(cpu))) {
        cpu->code.page = cpu->pc & ~(uint64_t)PAGE_OFFSET;
        cpu->code.tag = valid_tag(at.addr);
    }
    return true;
}
