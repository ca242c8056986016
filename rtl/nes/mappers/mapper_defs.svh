// What a mapper drives, and the numbers by which a ROM's header names a board.
`ifndef MAPPER_DEFS_SVH
`define MAPPER_DEFS_SVH

typedef enum logic [11:0] {
  NROM         = 12'd0,
  SXROM        = 12'd1,
  UXROM        = 12'd2,
  CNROM        = 12'd3,
  TXROM        = 12'd4,
  AXROM        = 12'd7,
  PXROM        = 12'd9,
  COLOR_DREAMS = 12'd11,
  BNROM_NINA   = 12'd34,
  GXROM        = 12'd66
} mapper_e;

typedef struct packed {
  logic [20:13] prg;
  logic [19:10] chr;
  logic [14:13] ram;
  logic         ram_enable;
  logic         ram_writable;
  logic         nametable;  // the upper address line of the console's 2 KiB
} lines_t;

`endif
