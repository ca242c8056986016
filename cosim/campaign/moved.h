#ifndef CAMPAIGN_MOVED_H
#define CAMPAIGN_MOVED_H

#include "campaign/records.h"

/* A shard's report names files in the folder `was`. In each string of the object, this points those
 * that are now in the folder `is` there: whole strings, and words as a shell would take them. */
void follow_moved_files(json_t *strings, const char *was, const char *is);

#endif
