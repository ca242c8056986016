#include "diff/track.h"

#include <string.h>

static void read_ahead(track *t) {
    bool has_more = wave_next_time(t->wave, &t->error);
    t->next = has_more ? (instant)t->wave->time * t->wave->unit_fs - t->offset : INSTANT_NEVER;
}

/* A counting sort: first the ends of each net's run of users, and then back to their starts. */
static void index_users(track *t) {
    uint32_t nets = t->wave->net_count;
    t->first_user = g_new0(uint32_t, nets + 1);
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t l = 0; l < t->pairing->lanes->len; l++) {
            const wave_signal *s = t->held[l].signal;
            for (uint32_t i = 0; i < places_of(s); i++) {
                uint32_t net = bit_of(s, i).net;
                if (i && net == bit_of(s, i - 1).net)
                    continue;
                if (t->users)
                    t->users[--t->first_user[net]] = l;
                else
                    t->first_user[net]++;
            }
        }
        if (t->users)
            return;
        for (uint32_t net = 0; net < nets; net++)
            t->first_user[net + 1] += t->first_user[net];
        t->users = g_new(uint32_t, t->first_user[nets] + 1);
    }
}

void track_start(track *t, const pairing *p, uint32_t side, instant offset) {
    *t = (track){.pairing = p, .side = side, .wave = p->waves[side], .offset = offset};
    t->held = g_new0(held_value, p->lanes->len);
    t->changed = g_new(uint32_t, p->lanes->len);
    uint32_t widest = 0;
    for (uint32_t l = 0; l < p->lanes->len; l++) {
        const wave_signal *s = &lane_at(p, l)->signals[side];
        if (s->bits > widest) {
            widest = s->bits;
            t->room = g_realloc(t->room, widest);
        }
        const char *value = wave_value(t->wave, s, t->room);
        t->held[l] = (held_value){.signal = s,
                                  .value = s->bits ? g_strndup(value, s->bits) : g_strdup(value)};
    }
    index_users(t);
    read_ahead(t);
}

void track_clear(track *t) {
    for (uint32_t l = 0; t->held && l < t->pairing->lanes->len; l++)
        g_free(t->held[l].value);
    g_free(t->held);
    g_free(t->changed);
    g_free(t->first_user);
    g_free(t->users);
    g_free(t->room);
    g_clear_error(&t->error);
}

static bool copy_if_new(held_value *held, const char *value) {
    uint32_t bits = held->signal->bits;
    if (bits == 1) {
        bool is_new = *held->value != *value;
        *held->value = *value;
        return is_new;
    }
    if (bits ? memcmp(held->value, value, bits) == 0 : strcmp(held->value, value) == 0)
        return false;
    if (bits) {
        memcpy(held->value, value, bits);
    } else {
        g_free(held->value);
        held->value = g_strdup(value);
    }
    return true;
}

void track_step(track *t) {
    const wave_reader *wave = t->wave;
    t->steps++;
    t->has_values |= wave->changed_count > 0;
    t->off_since = t->is_off ? t->off_since : t->next;
    t->is_off = wave->is_dump_off;
    t->was_off |= t->is_off;
    for (uint32_t i = 0; i < wave->changed_count; i++) {
        uint32_t first = t->first_user[wave->changed[i]], end = t->first_user[wave->changed[i] + 1];
        t->saw_other_nets |= first == end;
        for (uint32_t user = first; user < end; user++) {
            held_value *held = &t->held[t->users[user]];
            if (held->looked_at == t->steps)
                continue;
            held->looked_at = t->steps;
            if (copy_if_new(held, wave_value(wave, held->signal, t->room)) && !held->has_changed) {
                held->has_changed = true;
                t->changed[t->changed_count++] = t->users[user];
            }
        }
    }
    read_ahead(t);
}

bool track_to_edge(track *t) {
    char after = t->pairing->clock_level, before = after == '1' ? '0' : '1';
    for (; t->next != INSTANT_NEVER; track_step(t)) {
        char was = t->clock;
        t->clock = wave_bit_value(t->wave, t->pairing->clocks[t->side]);
        if (was == before && t->clock == after) {
            t->edge = t->next;
            return true;
        }
    }
    return false;
}

void track_forget_changes(track *t) {
    while (t->changed_count)
        t->held[t->changed[--t->changed_count]].has_changed = false;
    t->saw_other_nets = false;
}

instant track_end(const track *t) {
    return (instant)t->wave->end_time * t->wave->unit_fs - t->offset;
}
