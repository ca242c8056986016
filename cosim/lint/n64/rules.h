/* What the N64's rules share, and what feeds them. */
#ifndef LINT_N64_RULES_H
#define LINT_N64_RULES_H

#include "goldpin/rdp_preview.h"
#include "lint/n64/lint.h"

typedef enum { BY_CPU, BY_RSP, BY_LONE_RSP, IN_RDRAM, IN_DMEM, IN_DUMP } n64_origin;

/* An instruction, or an RDP command. */
typedef struct {
    n64_origin origin;
    uint32_t frame;
    uint32_t address; /* or PC */
    uint64_t command; /* its number, from 0 */
    uint32_t op;
} n64_place;

/* The last primitive or load that needs something, and when the pipeline has taken its last step.
 */
typedef struct {
    n64_place by;
    uint64_t ended;
    bool valid, two_cycle;
} pipeline_user;

enum { MOST_GUARDED_SETTINGS = 48 };

typedef struct {
    uint64_t clock; /* the fewest cycles in which a console can have come this far */
    pipeline_user settings[MOST_GUARDED_SETTINGS], tiles[GP_RDP_TILES];
    struct {
        pipeline_user user;
        gp_rdp_tile tile;
        bool through_palette;
    } texels[GP_RDP_TILES];
} pipeline_state;

typedef enum { COLOR_IMAGE, Z_IMAGE, TEXTURE_IMAGE, RDP_IMAGES } rdp_image_kind;

typedef struct {
    uint32_t value;
    n64_place written_by;
    bool is_allowed_for; /* the program itself works out how far it is from a multiple of 8 */
} dma_address;

typedef enum { SP_MEMORY, SP_RDRAM, PI_RDRAM, PI_CART, AI_RDRAM, SI_RDRAM, DMA_ADDRESSES } dma_end;

typedef struct {
    findings *found;
    n64_checked checked;
    gp_rdp rdp; /* for previews */
    pipeline_state pipeline;
    struct {
        n64_place set_by;
        bool reported;
    } images[RDP_IMAGES];
    dma_address addresses[DMA_ADDRESSES];
} n64_rules;

/* The command in hand, which `rdp` has begun. */
typedef struct {
    n64_place at;
    const uint64_t *words;
    gp_rdp_preview preview;
} rdp_command;

/* report.c. Findings of one rule with one key are folded. */
n64_rules *n64_rules_new(findings *found);
void n64_report(n64_rules *r, const char *rule, uint32_t key, const n64_place *at,
                const char *format, ...) G_GNUC_PRINTF(5, 6);

/* commands.c: a whole command, whose number and opcode this adds to its place. */
void n64_check_command(n64_rules *r, n64_place at, const uint64_t *words);

/* shapes.c */
void n64_check_copy_step(n64_rules *r, const rdp_command *c);
void n64_check_major_flag(n64_rules *r, const rdp_command *c);

/* sync.c. The pipeline empties by itself while the RDP has no commands. */
void n64_check_sync(n64_rules *r, const rdp_command *c, const gp_rdp_settings *before);
void n64_note_pause(n64_rules *r);

/* tmem.c: whether a load writes any of the words from which a tile's texels come. */
bool n64_load_overwrites(const gp_rdp *rdp, const rdp_command *load, const gp_rdp_tile *tile,
                         bool through_palette);

/* stores.c: one of the CPU's stores, by physical address; and a cycle that the RSP has just run. */
void n64_check_store(n64_rules *r, const n64_place *at, uint32_t addr, uint32_t size,
                     uint32_t word);
void n64_check_rsp(n64_rules *r, n64_place at, const gp_rsp *rsp, const gp_rsp_pins *pins);

#endif
