/* What `verify`, `fuzz` and `report` share: a campaign's files, its identity and its shards. */
#ifndef CLI_CAMPAIGN_H
#define CLI_CAMPAIGN_H

#include "campaign/gather.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "verify/verify.h"

/* Of the program's C sources; the build writes it. */
extern const char source_digest[];
#define PROGRAM_KEY "version of goldpin"

/* The ledger's files are named after the command line, so the same command finds them again. */
ledger *begin_ledger(const char *command, const options *o, GError **error);

/* Takes over `own`, the part of the identity that only this command has. */
bool open_ledger(ledger *l, const options *o, const chosen_core *chosen, json_t *own,
                 GError **error);

/* For `return` after an error in reporting. A shard's exit code is then no verdict, so that a job
 * runner tries again. The results stay, unless the error is itself the verdict of a whole run. */
bool fail_campaign(ledger *l, result *out, const GError *error);

/* Takes over the ending. Saves the shard, and marks `out` as only a part. */
bool finish_shard(ledger *l, json_t *ending, result *out, GError **error);

/* The report of one run, from its shards. The plan has their socket and level, and a folder. */
typedef bool merger(verify_plan *plan, const gathering *shards, result *out, GError **error);
merger merge_verify, merge_fuzz;

#endif
