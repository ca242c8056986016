/* Pulses on a lone CPU's pins, on top of what its console does. */
#ifndef SOCKETS_NES_PULSES_H
#define SOCKETS_NES_PULSES_H

#include "base/error.h"
#include "goldpin/cpu.h"

/* Bits of a byte of pins. */
enum { PINS_NMI = 1, PINS_IRQ = 2, PINS_STALL = 4 };
enum { PULSE_LIMIT = 8 };

typedef struct {
    uint8_t pin;
    uint32_t first, length; /* in cycles */
} pin_pulse;

typedef struct {
    uint32_t count;
    pin_pulse list[PULSE_LIMIT];
} pin_pulses;

static inline void pulses_add(pin_pulses *pulses, pin_pulse pulse) {
    g_assert(pulses->count < PULSE_LIMIT);
    pulses->list[pulses->count++] = pulse;
}

static inline uint8_t pulses_at(const pin_pulses *pulses, uint64_t cycle) {
    uint8_t pins = 0;
    for (const pin_pulse *p = pulses->list; p < pulses->list + pulses->count; p++)
        pins |= cycle - p->first < p->length ? p->pin : 0;
    return pins;
}

static inline void pulses_apply(uint8_t pins, gp_cpu_inputs *inputs) {
    inputs->nmi |= (pins & PINS_NMI) != 0;
    inputs->irq |= (pins & PINS_IRQ) != 0;
    inputs->rdy &= !(pins & PINS_STALL);
}

/* As --pins takes them: "nmi:12:16,stall:14:3". */
bool pulses_parse(pin_pulses *pulses, const char *text, GError **error);
char *pulses_as_text(const pin_pulses *pulses);

#endif
