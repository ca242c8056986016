// Holds a primitive's edges as its words are taken. A rectangle is a triangle with upright edges.
// X has 12 integer bits and 15 of fraction, and slopes are by subline.
`default_nettype none
`include "rdp_defs.svh"

module rdp_edges (
    input  logic        clk_i,

    input  rdp_take_t   take_i,
    input  logic [63:0] word_i,
    input  logic        whole_lines_i,  // fill and copy modes draw a rectangle's last line

    output logic        leftward_o,     // from the major edge
    output logic        latches_last_o, // the subline on which the major edge is outermost
    output logic [2:0]  tile_o, max_level_o,
    output logic [13:0] y_high_o, y_middle_o, y_low_o,
    output logic [26:0] x_high_o, x_middle_o, x_low_o, slope_high_o, slope_middle_o, slope_low_o
);

  logic [53:0] edge_fields;
  logic [13:0] bottom;
  logic [26:0] right;

  assign edge_fields = {word_i[59:33], word_i[29:3]};
  assign bottom = {2'd0, word_i[43:32]} | {12'd0, {2{whole_lines_i}}};
  assign right = {2'd0, word_i[55:44], 13'd0};

  always_ff @(posedge clk_i) begin
    if (take_i.taken) begin
      case (take_i.place)
        PLACE_FIRST:
        if ((take_i.op & ~6'd7) == RDP_TRIANGLE) begin
          {leftward_o, max_level_o, tile_o} <= {!word_i[55], word_i[53:48]};
          {y_low_o, y_middle_o, y_high_o} <= {word_i[45:32], word_i[29:16], word_i[13:0]};
        end else begin
          {leftward_o, latches_last_o, max_level_o} <= '0;
          tile_o <= take_i.op == RDP_FILL_RECTANGLE ? 3'd0 : word_i[26:24];
          {y_low_o, y_middle_o, y_high_o} <= {bottom, bottom, 2'd0, word_i[11:0]};
          {x_high_o, slope_high_o} <= {2'd0, word_i[23:12], 40'd0};
          {x_middle_o, slope_middle_o} <= {right, 27'd0};
          {x_low_o, slope_low_o} <= {right, 27'd0};
        end
        PLACE_LOW_EDGE:    {x_low_o, slope_low_o} <= edge_fields;
        PLACE_MIDDLE_EDGE: {x_middle_o, slope_middle_o} <= edge_fields;
        PLACE_HIGH_EDGE: begin
          {x_high_o, slope_high_o} <= edge_fields;
          latches_last_o <= word_i[31] != leftward_o;
        end
        default: ;
      endcase
    end
  end

  logic unused_word;
  assign unused_word = ^{word_i[63:60], word_i[30]};

endmodule

`default_nettype wire
