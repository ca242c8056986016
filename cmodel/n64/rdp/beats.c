/* A span, cycle by cycle: segments are read into span buffers, drawn there, and written back. */
#include "../rdram_timing.h"
#include "segments.h"

enum { BUFFERS = 4 };

static gp_rdp_span_buffer *buffer_of(gp_rdp *rdp, uint32_t segment, uint32_t image) {
    return &rdp->beats.buffers[segment % BUFFERS][image];
}

static window window_of(gp_rdp *rdp, uint32_t segment, uint32_t image) {
    layout l = layout_of(rdp, &rdp->beats.span, image);
    gp_rdp_span_buffer *buffer = buffer_of(rdp, segment, image);
    return (window){buffer->bytes, buffer->hidden, padded_extent(&l, segment, 1).address & ~7U};
}

static uint64_t bytes_written(const layout *l, uint32_t size, uint64_t units) {
    uint64_t bytes = 0;
    for (uint32_t done = 0; done < size; done += l->unit_size, units >>= 1) {
        uint32_t count = smaller(l->unit_size, size - done);
        uint64_t unit = units & 1 ? UINT64_MAX >> (64 - count) : 0;
        bytes |= unit << (l->leftward ? size - done - count : done);
    }
    return bytes;
}

static void run_segment(gp_rdp *rdp, uint32_t segment, gp_rdp_pins *pins) {
    const gp_rdp_span *span = &rdp->beats.span;
    window images[IMAGES] = {window_of(rdp, segment, COLOR), window_of(rdp, segment, DEPTH)};
    uint64_t units = 0;
    if (rdp->primitive.is_load)
        gp_rdp_load_segment(rdp, span, segment, images[COLOR]);
    else
        units = datapath_of(rdp)->draw(rdp, span, segment, images, pins->pixels);

    extent extents[IMAGES];
    for (uint32_t image = COLOR; image < IMAGES; image++) {
        layout l = layout_of(rdp, span, image);
        extents[image] = segment_extent(&l, segment);
        bool writes = units && (image == COLOR || rdp->plan.writes_z);
        buffer_of(rdp, segment, image)->written =
            writes ? bytes_written(&l, extents[image].size, units) : 0;
    }
    uint32_t bytes = rdp->plan.pixel_bytes;
    int32_t done = (int32_t)(segment * (draws_pixels(rdp) ? STEPS : STEPS * 8 / bytes));
    pins->segment =
        (gp_rdp_segment){.steps = (uint8_t)steps_in(span, segment),
                         .leftward = rdp->primitive.leftward,
                         .x = (uint16_t)(span->x + (rdp->primitive.leftward ? -done : done)),
                         .y = (uint16_t)rdp->line,
                         .pixels = (uint8_t)(extents[COLOR].size / bytes),
                         .address = extents[COLOR].address % GP_RDRAM_ADDRESSES,
                         .size = extents[COLOR].size,
                         .written = buffer_of(rdp, segment, COLOR)->written,
                         .z_address = extents[DEPTH].address % GP_RDRAM_ADDRESSES};
}

static void add_burst(gp_rdp *rdp, uint32_t segment, uint32_t image, bool writes) {
    layout l = layout_of(rdp, &rdp->beats.span, image);
    extent e = segment_extent(&l, segment);
    rdp->beats.bursts[rdp->beats.burst_count++] = (gp_rdp_burst){
        .address = e.address,
        .words = (uint8_t)words_of(e),
        .first_word = (uint8_t)((e.address - window_of(rdp, segment, image).base) / 8),
        .buffer = segment % BUFFERS,
        .image = (uint8_t)image,
        .writes = writes};
}

static void begin_beat(gp_rdp *rdp, gp_rdp_pins *pins) {
    gp_rdp_beats *b = &rdp->beats;
    uint32_t segments = segments_of(&b->span);
    b->pipeline_cycles = b->burst_count = b->sending = 0;
    if (b->beat >= 1 && b->beat <= segments) {
        run_segment(rdp, b->beat - 1, pins);
        b->pipeline_cycles = pipeline_cycles(rdp, &b->span, b->beat - 1);
    }
    for (uint32_t image = COLOR; image < IMAGES && b->beat >= WRITE_LAG; image++) {
        if (buffer_of(rdp, b->beat - WRITE_LAG, image)->written)
            add_burst(rdp, b->beat - WRITE_LAG, image, true);
    }
    b->port_delay = b->burst_count ? (uint8_t)write_delay(rdp) : 0;
    b->receiving = b->burst_count;
    if (b->beat < segments && rdp->plan.reads_color)
        add_burst(rdp, b->beat, COLOR, false);
    if (b->beat < segments && rdp->plan.reads_z)
        add_burst(rdp, b->beat, DEPTH, false);
}

static void send(gp_rdp_beats *b, gp_rdp_pins *pins) {
    const gp_rdp_burst *burst = &b->bursts[b->sending];
    const gp_rdp_span_buffer *buffer = &b->buffers[burst->buffer][burst->image];
    gp_rdram_request *request = &pins->request;
    *request = (gp_rdram_request){.valid = true,
                                  .writes = burst->writes,
                                  .last = b->sent_words + 1 == burst->words,
                                  .addr = ((burst->address & ~7U) + 8 * b->sent_words) %
                                          GP_RDRAM_ADDRESSES};
    for (uint32_t i = 0; i < 8 && burst->writes; i++) {
        uint32_t in_segment = 8 * b->sent_words + i - burst->address % 8;
        uint32_t in_buffer = 8 * (burst->first_word + b->sent_words) + i;
        if (in_segment >= 64 || !(buffer->written >> in_segment & 1))
            continue;
        request->mask |= 0x80 >> i;
        request->data |= (uint64_t)buffer->bytes[in_buffer] << (56 - 8 * i);
        if (i & 1)
            request->hidden |= buffer->hidden[in_buffer / 2] << (7 - i);
    }
    if (pins->reply.ready && ++b->sent_words == burst->words) {
        b->sending++;
        b->sent_words = 0;
    }
}

static void receive(gp_rdp_beats *b, const gp_rdram_reply *reply) {
    const gp_rdp_burst *burst = &b->bursts[b->receiving];
    gp_rdp_span_buffer *buffer = &b->buffers[burst->buffer][burst->image];
    uint32_t word = burst->first_word + b->received_words;
    for (uint32_t i = 0; i < 8; i++)
        buffer->bytes[8 * word + i] = (uint8_t)(reply->data >> (56 - 8 * i));
    for (uint32_t i = 0; i < 4; i++)
        buffer->hidden[4 * word + i] = reply->hidden >> (6 - 2 * i) & 3;
    if (++b->received_words == burst->words) {
        b->receiving++;
        b->received_words = 0;
    }
}

bool gp_rdp_tick_span(gp_rdp *rdp, gp_rdp_pins *pins) {
    gp_rdp_beats *b = &rdp->beats;
    if (b->cycle++ == 0)
        begin_beat(rdp, pins);
    bool port_done = b->sending == b->burst_count && b->receiving == b->burst_count;
    if (b->port_delay)
        b->port_delay--;
    else if (b->sending < b->burst_count)
        send(b, pins);
    if (pins->reply.returns && b->receiving < b->burst_count)
        receive(b, &pins->reply);

    return port_done && b->cycle >= b->pipeline_cycles && gp_rdp_end_beat(rdp);
}

bool gp_rdp_end_beat(gp_rdp *rdp) {
    gp_rdp_beats *b = &rdp->beats;
    b->cycle = 0;
    if (++b->beat < beats_of(rdp, &b->span))
        return false;
    memset(b, 0, sizeof *b);
    return true;
}

static void write_burst(const gp_rdp_burst *burst, const gp_rdp_span_buffer *buffer,
                        gp_rdram memory) {
    for (uint64_t left = buffer->written; left; left &= left - 1) {
        uint32_t in_segment = (uint32_t)__builtin_ctzll(left);
        uint32_t addr = (burst->address + in_segment) % GP_RDRAM_ADDRESSES;
        uint32_t in_buffer = 8U * burst->first_word + burst->address % 8 + in_segment;
        if (addr >= memory.size)
            continue;
        memory.bytes[addr] = buffer->bytes[in_buffer];
        if (addr & 1)
            memory.hidden[addr / 2] = buffer->hidden[in_buffer / 2] & 3;
    }
}

static void read_burst(const gp_rdp_burst *burst, gp_rdp_span_buffer *buffer, gp_rdram memory) {
    for (size_t word = 0; word < burst->words; word++) {
        size_t addr = ((burst->address & ~7U) + 8 * word) % GP_RDRAM_ADDRESSES;
        uint64_t bytes = 0;
        uint32_t hidden = 0;
        if (addr < memory.size) {
            memcpy(&bytes, memory.bytes + addr, sizeof bytes);
            memcpy(&hidden, memory.hidden + addr / 2, sizeof hidden);
        }
        hidden &= 0x03030303;
        memcpy(buffer->bytes + 8 * (burst->first_word + word), &bytes, sizeof bytes);
        memcpy(buffer->hidden + 4 * (burst->first_word + word), &hidden, sizeof hidden);
    }
}

uint32_t gp_rdp_run_beat(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory) {
    gp_rdp_beats *b = &rdp->beats;
    gp_rdp_pins pins;
    pins.pixels = NULL;
    begin_beat(rdp, &pins);
    uint32_t cycles = 1U + b->port_delay + (b->receiving < b->burst_count ? port->latency : 0);
    for (const gp_rdp_burst *burst = b->bursts; burst < b->bursts + b->burst_count; burst++) {
        gp_rdp_span_buffer *buffer = &b->buffers[burst->buffer][burst->image];
        cycles += rdram_burst_cycles(port, burst->address, burst->words, burst->writes);
        if (burst->writes)
            write_burst(burst, buffer, memory);
        else
            read_burst(burst, buffer, memory);
    }
    b->port_delay = 0;
    b->sending = b->receiving = b->burst_count;
    return cycles > b->pipeline_cycles ? cycles : b->pipeline_cycles;
}
