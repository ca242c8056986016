/* The results of a campaign's units of work, as JSON objects, and the files that keep them.
 *
 * A file's first record has the campaign's identity and the shard. One for each unit follows. A
 * finished shard closes with its ending: whatever else a report needs. */
#ifndef CAMPAIGN_LEDGER_H
#define CAMPAIGN_LEDGER_H

#include "campaign/records.h"
#include "campaign/shard.h"

#define SHARD_SUFFIX ".shard"
#define PARTIAL_SUFFIX ".partial"

typedef struct {
    shard part;
    json_t *identity;  /* all that the results depend on; a key names a difference to the user */
    GHashTable *units; /* results, by their "unit" */
    /* Of a campaign that is running: */
    char *path;    /* of the shard, once it is finished */
    char *partial; /* of the results until then */
    int file;      /* that one, locked; or -1 */
    uint32_t crc;
    GError *failure; /* to write to it */
} ledger;

/* One that is in memory only. */
ledger *ledger_new(shard part);
void ledger_free(ledger *l);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ledger, ledger_free)

/* One whose files' names start with `stem`. Removes the shard that an earlier run has finished, so
 * that it cannot pass for this run's. */
ledger *ledger_begin(const char *stem, shard part);

/* Takes up the results of an interrupted run that had the same identity. Only a
 * shard fails for want of a file, here and below: a whole campaign goes on without. */
bool ledger_open(ledger *l, GError **error);

json_t *ledger_get(const ledger *l, uint64_t unit);
/* Takes over the result. */
bool ledger_put(ledger *l, uint64_t unit, json_t *result, GError **error);

/* Takes over the ending, and writes the finished shard. */
bool ledger_save_shard(ledger *l, json_t *ending, GError **error);
/* The campaign is over: the same command will start afresh. */
void ledger_finish(ledger *l);

/* The first key in which two identities differ, or NULL. */
const char *identity_difference(json_t *one, json_t *other);

#endif
