/* One of the parts into which a campaign's numbered units of work are dealt. */
#ifndef CAMPAIGN_SHARD_H
#define CAMPAIGN_SHARD_H

#include "base/error.h"

enum { SHARD_LIMIT = 100000 };

typedef struct {
    uint32_t index; /* from 1 */
    uint32_t count; /* 0 for a whole campaign */
} shard;

/* From "I/N". */
bool shard_parse(const char *text, shard *part, GError **error);

bool shard_owns(shard part, uint64_t unit);

#endif
