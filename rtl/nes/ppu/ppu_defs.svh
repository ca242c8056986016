`ifndef PPU_DEFS_SVH
`define PPU_DEFS_SVH

typedef enum logic [1:0] {NTSC, PAL, DENDY} region_e;

typedef enum logic [2:0] {
  PPUCTRL, PPUMASK, PPUSTATUS, OAMADDR, OAMDATA, PPUSCROLL, PPUADDR, PPUDATA
} ppu_register_e;

// A VRAM address, as the scroll counters see it.
typedef struct packed {
  logic [2:0] fine_y;
  logic       table_y;
  logic       table_x;
  logic [4:0] coarse_y;
  logic [4:0] coarse_x;
} ppu_scroll_t;

// The parts of $2000 and $2001 that steer rendering.
typedef struct packed {
  logic tall_sprites;
  logic background_table;
  logic sprite_table;
} ppu_tables_t;

typedef struct packed {
  logic sprites;
  logic background;
  logic left_sprites;
  logic left_background;
} ppu_layers_t;

`endif
