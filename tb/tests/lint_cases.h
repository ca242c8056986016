/* Programs for sw/nes/broken/shell.inc, with semicolons between their lines. Each trips the rule
 * named, and no other. */
#ifndef LINT_CASES_H
#define LINT_CASES_H

#define NONE ""
#define VRAM "vram-write-while-rendering"
#define DMA "oam-dma-while-rendering"
#define CLOBBER "nmi-clobbers-register"
#define STACK "nmi-stack-imbalance"
#define REENTRY "nmi-reentered"
#define RACE "vblank-read-race"
#define SCROLL "scroll-not-restored"

#define IDLE ": jmp :-"
#define COUNTS "inc frames; rti"
#define RUINS "inc frames; lda #$55; ldx #$66; ldy #$77; rti"
#define WAIT "set frames, 0; : bit frames; lda frames; beq :-;"
#define UPLOAD "ppu_address $2345; sta PPUDATA;"
#define SCROLL_XY "set PPUSCROLL, 0; sta PPUSCROLL;"
#define TOO_LONG "spend 33000;"

typedef struct {
    const char *name, *rule, *main, *nmi;
} lint_case;

/* clang-format off */
static const lint_case vram_cases[] = {
    {"upload that overruns", VRAM, IDLE,
     "ppu_address $2100; ldx #0; : sta PPUDATA; nop; dex; bne :-; restore_scroll; rti"},
    {"through a mirror, with sprites only", VRAM, "set PPUMASK, $10; sta $3FFF;" IDLE, "rti"},
    {"upload that just fits", NONE, IDLE,
     "ppu_address $2100; ldx #245; : sta PPUDATA; dex; bne :-; restore_scroll; rti"},
    {"forced blank", NONE, IDLE,
     "set PPUMASK, 0; spend 9000;" UPLOAD "restore_scroll; set PPUMASK, MASK_RENDER; rti"},
    {"a read, to move the picture", NONE, "wait_for_nmi; spend 9000; lda PPUDATA; jmp main", COUNTS},
    {"DMA in mid-frame", DMA, "wait_for_nmi; spend 9000; set OAMDMA, 2; jmp main", COUNTS},
    {"DMA that just fits", NONE, IDLE, "spend 1000; spend 700; set OAMDMA, 2; rti"},
    {"DMA with rendering off", NONE, "set PPUMASK, 0; set OAMDMA, 2;" IDLE, "rti"},
    {"DMA beside a sample", NONE, "set DMC_FREQ, $4F; sta $4013; set APU_STATUS, $10;" IDLE,
     "set OAMDMA, 2; rti"},
    {0},
};

static const lint_case clobber_cases[] = {
    {"A, compared while waiting", CLOBBER, "wait_for_nmi; jmp main", RUINS},
    {"Y, as an index later", CLOBBER, "ldy #1;" WAIT "lda ($20),y; jmp main", RUINS},
    {"X, by way of A and the stack", CLOBBER, "ldx #1;" WAIT "txa; pha; ldx #0; pla; adc #1; jmp main", RUINS},
    {"X, stored and never read", CLOBBER, "ldx #1; : stx $20; jmp :-", RUINS},
    {"X, written to the APU", CLOBBER, "ldx #1;" WAIT "stx PULSE1; jmp main", RUINS},
    {"X, tested by its flags", CLOBBER, "ldx #1;" WAIT "txa; bne main; jmp main", RUINS},
    {"A, as BIT's mask", CLOBBER, "lda #1; : bit frames; beq :-;" IDLE, RUINS},
    {"pulled in the wrong order", CLOBBER, "ldx #1; ldy #2;" WAIT "inx; jmp main",
     "push_registers; inc frames; pla; tax; pla; tay; pla; rti"},
    {"all dead in an idle loop", NONE, IDLE, RUINS},
    {"all loaded again", NONE, "ldx #1; ldy #2; inx; sty $20;" WAIT "jmp main", RUINS},
    {"BIT, for N alone", NONE, "lsr $20; : bit $20; bpl :-; jmp main", "set $20, $80; rti"},
    {"dead, but saved by a subroutine", NONE,
     WAIT "txa; pha; sty $20; ldx #0; ldy #0; ldy $20; pla; tax; jmp main", RUINS},
    {"the handler's own count in X", NONE, IDLE, "inx; stx $20; rti"},
    {"saved in RAM", NONE, "ldx #1;" WAIT "inx; jmp main", "stx $20; inc frames; ldx #9; ldx $20; rti"},
    {"dead, to acknowledge an MMC3", NONE,
     ".segment \"HEADER\"; .byte $40; .code;" WAIT "stx $E000; jmp main", RUINS},
    {"changed by an IRQ handler", NONE, "ldx #1; brk; nop; inx; jmp main", "rti; irq: ldx #9; rti"},
    {0},
};

static const lint_case stack_cases[] = {
    {"a push too many", STACK, IDLE, "pha; rti"},
    {"a pull too many", STACK, IDLE, "pla; rti"},
    {"three pulls too many", STACK, "jsr :+; : jsr :+; : jmp :-", "pull_registers; rti"},
    {"saved registers that point at code", STACK, "lda #>main; ldx #<main; : jmp :-",
     "push_registers; rti"},
    {"RTS for RTI", STACK, IDLE, "rts"},
    {"RTI in a subroutine", STACK, IDLE, "jsr :+; rti; : rti"},
    {"a jump back to main", STACK, WAIT "jmp main", "jmp main"},
    {"stopping in the handler", STACK, IDLE, IDLE},
    {"a byte left under the frame", STACK, IDLE, "pla; tay; pla; tax; pla; pha; pha; txa; pha; tya; pha; rti"},
    {"locals that are never freed", STACK, "spin: jmp spin",
     "tsx; dex; txs; lda #>spin; pha; lda #<spin; pha; php; rti"},
    {"never returns, and resets S", NONE, IDLE, "ldx #$FF; txs; jmp main"},
    {"drops its frame", NONE, IDLE, "pla; pla; pla; jmp main"},
    {"returns from main's wait", NONE, "jsr :+; jmp main; : jmp :-", "pla; pla; pla; rts"},
    {"RTI as a jump", NONE, IDLE, "pha; lda #>:+; pha; lda #<:+; pha; php; rti; : pla; rti"},
    {"RTS as a jump", NONE, IDLE, "lda #>(:+ - 1); pha; lda #<(:+ - 1); pha; rts; : rti"},
    {"a new return address", NONE, "ldx #1; : inx; jmp :-",
     "tsx; lda #<main; sta $102,x; lda #>main; sta $103,x; rti"},
    {"borrows S for a buffer", NONE, IDLE, "tsx; stx $20; ldx #0; txs; pla; pla; pla; pla; ldx $20; txs; rti"},
    {"two threads", NONE, "set $183, >spin; set $182, <spin; set $181, $24; set $20, $80; spin: inx; jmp spin",
     "tsx; lda $20; stx $20; tax; txs; rti"},
    {"BRK inside", NONE, IDLE, "pha; brk; nop; pla; rti"},
    {0},
};

static const lint_case reentry_cases[] = {
    {"one slow frame", REENTRY, IDLE,
     "push_registers; inc frames; lda frames; cmp #1; bne :+;" TOO_LONG ": pull_registers; rti"},
    {"NMI on again in vblank", REENTRY, IDLE,
     "inc frames; lda frames; lsr; bcc :+; set PPUCTRL, 0; set PPUCTRL, CTRL_NMI; nop; : rti"},
    {"a flag dropped too soon", REENTRY, IDLE,
     "bit $20; bmi :+; dec $20; inc $20; push_registers;" TOO_LONG "pull_registers; : rti"},
    {"NMI on again, behind a flag", NONE, IDLE,
     "pha; lda $20; bne :+; inc $20; set PPUCTRL, 0; set PPUCTRL, CTRL_NMI; nop; dec $20; : pla; rti"},
    {"a busy flag", NONE, IDLE, "pha; lda $20; bne :+; inc $20;" TOO_LONG "dec $20; : pla; rti"},
    {"a count of runs, after shared work", NONE, IDLE,
     "push_registers; jsr work; inc $20; lda $20; cmp #1; bne :+; spend 29000; jsr work; jsr work;"
     ": dec $20; pull_registers; rti; work: spend 1000; rts"},
    {"a flag from the main loop", NONE, "set $20, 1; : lda $20; bne :-; beq main",
     "push_registers; lda $20; beq :+; dec $20;" TOO_LONG ": pull_registers; rti"},
    {"a vector in RAM", NONE, "set $20, <slow; set $21, >slow;" IDLE,
     "jmp ($20); slow: set $20, <quick;" TOO_LONG "set $20, <slow; quick: rti"},
    {"NMI off meanwhile", NONE, IDLE,
     "set PPUCTRL, 0;" TOO_LONG "bit PPUSTATUS; set PPUCTRL, CTRL_NMI; rti"},
    {"NMI on again for the last pulls", NONE, IDLE,
     "pha; set PPUCTRL, 0; spend 30000; spend 500; set PPUCTRL, CTRL_NMI; pla; rti"},
    {"NMI inside an IRQ handler", NONE, "brk; nop; jmp main", "rti; irq:" TOO_LONG "rti"},
    {0},
};

static const lint_case race_cases[] = {
    {"polling with a mask", RACE, ": lda PPUSTATUS; and #$80; beq :-; jmp main", "rti"},
    {"reads that cancel an NMI", RACE, ": .repeat 40; bit PPUSTATUS; .endrepeat; jmp :-", "rti"},
    {"polling with NMI off", NONE, "set PPUCTRL, 0; : bit PPUSTATUS; bpl :-; jmp :-", "rti"},
    {"one read in the handler", NONE, IDLE, "bit PPUSTATUS; bpl :+; : rti"},
    {"waiting for sprite 0", NONE,
     "set oam, 99; wait_for_nmi; : bit PPUSTATUS; bvs :-; : bit PPUSTATUS; bvc :-; jmp main",
     "pha; set OAMDMA, 2; pla;" COUNTS},
    {0},
};

static const lint_case scroll_cases[] = {
    {"no scroll at all", SCROLL, IDLE, UPLOAD "rti"},
    {"after a read", SCROLL, IDLE, "ppu_address $2345; lda PPUDATA; rti"},
    {"X alone", SCROLL, IDLE, "bit PPUSTATUS;" UPLOAD "set PPUSCROLL, 0; rti"},
    {"no PPUCTRL after the palette", SCROLL, IDLE, "ppu_address PALETTE; sta PPUDATA;" SCROLL_XY "rti"},
    {"too late", SCROLL, IDLE, UPLOAD "spend 4000; restore_scroll; rti"},
    {"an address and no data", SCROLL, IDLE, "ppu_address $2345; rti"},
    {"zeros over the scroll", SCROLL, IDLE, "set PPUSCROLL, 64; sta PPUSCROLL; ppu_address 0; rti"},
    {"no PPUCTRL, but the same nametable", NONE, IDLE, UPLOAD SCROLL_XY "rti"},
    {"no PPUCTRL, but its mirror", NONE, IDLE, "ppu_address $2445; sta PPUDATA;" SCROLL_XY "rti"},
    {"restored by PPUADDR", NONE, IDLE, UPLOAD "ppu_address 0; rti"},
    {"restored by the main loop", NONE, "wait_for_nmi; restore_scroll; jmp main", "pha;" UPLOAD "pla;" COUNTS},
    {"no background", NONE, "set PPUMASK, $10;" IDLE, UPLOAD "rti"},
    {"a split by PPUSCROLL", NONE, IDLE, "restore_scroll; spend 9000; set PPUSCROLL, 77; sta PPUSCROLL; rti"},
    {"a split by PPUADDR", NONE, IDLE, "restore_scroll; spend 9000; ppu_address $2345; rti"},
    {"all scrolling by PPUADDR", NONE, IDLE, "ppu_address $2140; spend 9000; ppu_address $2345; rti"},
    {"the first picture alone", NONE, IDLE, "lda frames; bne :+;" UPLOAD COUNTS "; : restore_scroll; rti"},
    {"one later picture", SCROLL, IDLE, "restore_scroll; lda frames; cmp #1; bne :+;" UPLOAD ":" COUNTS},
    {"a split by both", NONE, IDLE,
     "restore_scroll; spend 9000; set PPUADDR, 4; set PPUSCROLL, 77; sta PPUSCROLL; sta PPUADDR; rti"},
    {0},
};
/* clang-format on */

#endif
