// Types shared by the parts of the RDP. Red, byte 0 and texel 0 are in a vector's top bits.
`ifndef RDP_DEFS_SVH
`define RDP_DEFS_SVH

// The eight triangles are 0x08 to 0x0F. The low bits add shade, texture and Z, from the top.
typedef enum logic [5:0] {
  RDP_TRIANGLE = 6'h08,
  RDP_TEXTURE_RECTANGLE = 6'h24, RDP_TEXTURE_RECTANGLE_FLIP,
  RDP_SYNC_LOAD, RDP_SYNC_PIPE, RDP_SYNC_TILE, RDP_SYNC_FULL,
  RDP_SET_KEY_GB, RDP_SET_KEY_R, RDP_SET_CONVERT, RDP_SET_SCISSOR, RDP_SET_PRIM_DEPTH,
  RDP_SET_OTHER_MODES, RDP_LOAD_TLUT,
  RDP_SET_TILE_SIZE = 6'h32, RDP_LOAD_BLOCK, RDP_LOAD_TILE, RDP_SET_TILE, RDP_FILL_RECTANGLE,
  RDP_SET_FILL_COLOR, RDP_SET_FOG_COLOR, RDP_SET_BLEND_COLOR, RDP_SET_PRIM_COLOR,
  RDP_SET_ENV_COLOR, RDP_SET_COMBINE, RDP_SET_TEXTURE_IMAGE, RDP_SET_Z_IMAGE, RDP_SET_COLOR_IMAGE
} rdp_op_e;

// A word's place, counted as if its triangle had every block.
typedef enum logic [4:0] {
  PLACE_FIRST, PLACE_LOW_EDGE, PLACE_HIGH_EDGE, PLACE_MIDDLE_EDGE, PLACE_SHADE,
  PLACE_TEXTURE = 5'd12, PLACE_Z = 5'd20, PLACE_Z_SLOPES, PLACE_RECTANGLE
} rdp_place_e;

typedef enum logic [2:0] {
  DPC_START, DPC_END, DPC_CURRENT, DPC_STATUS,
  DPC_CLOCK, DPC_CMD_BUSY, DPC_PIPE_BUSY, DPC_TMEM_BUSY
} rdp_register_e;

typedef enum logic [1:0] {ONE_CYCLE, TWO_CYCLE, COPY, FILL} rdp_cycle_type_e;
typedef enum logic [2:0] {FORMAT_RGBA, FORMAT_YUV, FORMAT_CI, FORMAT_IA, FORMAT_I} rdp_format_e;
typedef enum logic [1:0] {SIZE_4, SIZE_8, SIZE_16, SIZE_32} rdp_size_e;
typedef enum logic [1:0] {Z_OPAQUE, Z_INTERPENETRATING, Z_TRANSPARENT, Z_DECAL} rdp_z_mode_e;
typedef enum logic [1:0] {
  COVERAGE_CLAMP, COVERAGE_WRAP, COVERAGE_FULL, COVERAGE_SAVE
} rdp_coverage_mode_e;
typedef enum logic [1:0] {DITHER_MAGIC, DITHER_BAYER, DITHER_NOISE, DITHER_NONE} rdp_dither_e;
typedef enum logic [1:0] {ALPHA_PATTERN, ALPHA_INVERSE, ALPHA_NOISE, ALPHA_NONE} rdp_alpha_dither_e;

// The blender makes P * A + M * B.
typedef enum logic [1:0] {BLEND_PIXEL, BLEND_MEMORY, BLEND_COLOR, BLEND_FOG} rdp_blend_color_e;
typedef enum logic [1:0] {A_PIXEL, A_FOG, A_SHADE, A_ZERO} rdp_blend_a_e;
typedef enum logic [1:0] {B_INVERSE, B_MEMORY, B_ONE, B_ZERO} rdp_blend_b_e;

// The combiner makes (A - B) * C + D. These are C's codes, and A, B and D share the first six.
typedef enum logic [4:0] {
  IN_COMBINED, IN_TEXEL0, IN_TEXEL1, IN_PRIM, IN_SHADE, IN_ENV, IN_KEY_OR_ONE, IN_COMBINED_ALPHA,
  IN_TEXEL0_ALPHA, IN_TEXEL1_ALPHA, IN_PRIM_ALPHA, IN_SHADE_ALPHA, IN_ENV_ALPHA,
  IN_LOD_FRACTION, IN_PRIM_LOD_FRACTION, IN_K5, IN_ZERO
} rdp_input_e;
typedef enum logic [3:0] {IN_NOISE_OR_K4 = 4'd7, IN_NOTHING} rdp_difference_input_e;

// Where the second of the two points that LOD compares lies, from their origin.
typedef enum logic [1:0] {FAR_TWO_ON, FAR_ONE_ON, FAR_ONE_BACK, FAR_BELOW} rdp_far_e;

// In the order of Set Other Modes.
typedef struct packed {
  logic [1:0] cycle_type;
  logic       perspective, detail, sharpen, lod, tlut, tlut_is_ia, four_texels, mid_texel;
  logic       filters0, filters1, convert_one, key;
  logic [1:0] color_dither, alpha_dither;
  logic [1:0] p0, p1, a0, a1, m0, m1, b0, b1;
  logic       force_blend, alpha_from_coverage, coverage_times_alpha;
  logic [1:0] z_mode, coverage_mode;
  logic       color_on_coverage, image_read, z_update, z_compare, antialias, prim_depth;
  logic       noise_threshold, alpha_compare;
} rdp_modes_t;

typedef struct packed {
  logic [3:0] color_a, color_b;
  logic [4:0] color_c;
  logic [2:0] color_d, alpha_a, alpha_b, alpha_c, alpha_d;
} rdp_combine_t;

typedef struct packed {
  logic [2:0]  format;
  logic [1:0]  size;
  logic [9:0]  last_column;
  logic [23:0] address;
} rdp_image_t;

typedef struct packed {
  logic [11:0] left, top, right, bottom;  // 10.2
  logic        interlaced, keeps_odd;
} rdp_scissor_t;

typedef struct packed {
  logic [2:0] format;
  logic [1:0] size;
  logic [8:0] line, tmem;  // in 64-bit words
  logic [3:0] palette;
} rdp_tile_t;

typedef struct packed {
  logic        clamp, mirror;
  logic [3:0]  mask, shift;
  logic [11:0] low, high;  // 10.2
} rdp_tile_axis_t;

// A command word, in the cycle in which it is taken.
typedef struct packed {
  logic       taken;
  logic [5:0] op;     // rdp_op_e
  logic [4:0] place;  // rdp_place_e
} rdp_take_t;

// What the settings ask of the command that runs.
typedef struct packed {
  logic       loads, blends, copies, fills;  // `blends` is 1-cycle or 2-cycle mode
  logic       two_cycle, leftward, reads_color, reads_z, writes_z, uses_noise, hangs_at_span;
  logic [1:0] pixel_shift, step_shift;       // log2 of the bytes in a pixel and in a step
} rdp_plan_t;

// A line of a primitive or a row of a load. One with `ends` follows the last.
typedef struct packed {
  logic        ends;
  logic [9:0]  y;
  logic [11:0] x;       // of the first step; signed
  logic [11:0] pixels;  // 0 if there is nothing to do
} rdp_line_t;

typedef struct packed {
  logic        valid, last;
  logic [3:0]  steps;
  logic [23:0] address;  // of the lowest byte
  logic [5:0]  extent;   // from that to the highest
  logic [23:0] z_address;
} rdp_segment_t;

// The step that enters the back end. Its addresses are those of its lowest bytes, modulo 256.
typedef struct packed {
  logic       valid;
  logic [1:0] slot;  // the segment's number
  logic [7:0] address, z_address;
  logic [2:0] extent;
} rdp_step_t;

// What passes the texture unit by. A pixel has one for each cycle of its mode.
typedef struct packed {
  logic        first;  // of two cycles
  logic [1:0]  x, y;   // in the dither matrix
  logic [3:0]  coverage;
  logic        sampled;  // the top left sample is covered
  logic [17:0] z;
} rdp_fragment_t;

// What the front end hands to the back end.
typedef struct packed {
  logic [23:0] color;
  logic [7:0]  alpha, shade_alpha, next_shade_alpha;
  logic [8:0]  dither;
  logic [3:0]  coverage;
  logic        sampled, passes_alpha;
} rdp_pixel_t;

// The nine bits of a colour run from -128 to 383.
function automatic logic [7:0] rdp_clamp(input logic [8:0] value);
  rdp_clamp = value[8] ? {8{!value[7]}} : value[7:0];
endfunction

// log2 of the nibbles between neighbouring texels in one half of TMEM.
function automatic logic [1:0] rdp_texel_shift(input logic [2:0] format, input logic [1:0] size);
  rdp_texel_shift = format == FORMAT_YUV ? 2'd1 : size == SIZE_32 ? 2'd2 : size;
endfunction

// Whether each texel is spread over both halves of TMEM.
function automatic logic rdp_is_split(input logic [2:0] format, input logic [1:0] size);
  rdp_is_split = format == FORMAT_YUV || (format == FORMAT_RGBA && size == SIZE_32);
endfunction

`endif
