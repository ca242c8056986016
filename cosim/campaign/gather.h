/* Finds the shards of one campaign, and checks that they are all of it. */
#ifndef CAMPAIGN_GATHER_H
#define CAMPAIGN_GATHER_H

#include "campaign/ledger.h"

typedef struct {
    char *path;
    shard part;
    json_t *records;
    json_t *identity, *ending; /* in those; no ending if it is unfinished */
} shard_file;

typedef struct {
    GPtrArray *shards; /* of shard_file, in order */
    ledger *whole;
} gathering;

/* `places` are files, and folders that hold them. */
bool gather_shards(gathering *g, const GPtrArray *places, GError **error);
void gathering_clear(gathering *g);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gathering, gathering_clear)

const shard_file *gathered_owner(const gathering *g, uint64_t unit);

#endif
