// The eight tile descriptors. A load sets its tile's size too.
`default_nettype none
`include "rdp_defs.svh"

module rdp_tiles (
    input  logic           clk_i, rst_i, advance_i,

    input  rdp_take_t      take_i,
    input  logic [55:0]    word_i,

    input  logic [2:0]     index_i,
    output rdp_tile_t      tile_o,
    output rdp_tile_axis_t s_o, t_o  // a stage later
);

  logic [46:0] layouts_q[8];
  logic [47:0] bounds_q[8];
  logic [46:0] layout;
  logic [47:0] read_bounds_q;
  logic [19:0] wraps_q;
  logic sets, sets_bounds;

  // As for TMEM.
`ifndef SYNTHESIS
  initial begin
    for (int i = 0; i < 8; i++) begin
      layouts_q[i] = '0;
      bounds_q[i] = '0;
    end
  end
`endif

  assign sets = !rst_i && take_i.taken && take_i.place == PLACE_FIRST;
  assign sets_bounds = take_i.op == RDP_SET_TILE_SIZE || take_i.op == RDP_LOAD_TLUT ||
                       take_i.op == RDP_LOAD_BLOCK || take_i.op == RDP_LOAD_TILE;

  always_ff @(posedge clk_i) begin
    if (sets && take_i.op == RDP_SET_TILE)
      layouts_q[word_i[26:24]] <= {word_i[55:51], word_i[49:32], word_i[23:0]};
    if (sets && sets_bounds) bounds_q[word_i[26:24]] <= {word_i[55:32], word_i[23:0]};
    if (advance_i) begin
      read_bounds_q <= bounds_q[index_i];
      wraps_q <= layout[19:0];
    end
  end

  assign layout = layouts_q[index_i];
  assign tile_o = layout[46:20];
  assign s_o = {wraps_q[9:0], read_bounds_q[47:36], read_bounds_q[23:12]};
  assign t_o = {wraps_q[19:10], read_bounds_q[35:24], read_bounds_q[11:0]};

  logic unused_word;
  assign unused_word = ^word_i[31:27];

endmodule

`default_nettype wire
