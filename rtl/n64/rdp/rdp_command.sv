// Finds each word's place in its command, starts the command after its last, and times the syncs.
`default_nettype none
`include "rdp_defs.svh"

module rdp_command (
    input  logic       clk_i, rst_i,

    input  logic       takes_word_i,
    input  logic [5:0] word_op_i,
    output rdp_take_t  take_o,

    // `starts_o` marks the first cycle of a primitive or a load, and `done_i` its last.
    output logic       starts_o, draws_o, loads_o, running_o, irq_o,
    input  logic       done_i
);

  localparam logic [5:0] SyncLoadCycles = 6'd24, SyncTileCycles = 6'd32, SyncPipeCycles = 6'd49;

  logic [5:0] op_q, op, sync_q;
  logic [4:0] place_q, place_d, after_edges, after_shade, after_texture;
  logic triangle, textured_rectangle, primitive_op, load_op, complete;

  assign op = place_q == PLACE_FIRST ? word_op_i : op_q;
  assign take_o = {takes_word_i, op, place_q};

  assign triangle = {op[5:3], 3'd0} == RDP_TRIANGLE;
  assign textured_rectangle = op == RDP_TEXTURE_RECTANGLE || op == RDP_TEXTURE_RECTANGLE_FLIP;
  assign primitive_op = triangle || textured_rectangle || op == RDP_FILL_RECTANGLE;
  assign load_op = op == RDP_LOAD_TLUT || op == RDP_LOAD_BLOCK || op == RDP_LOAD_TILE;

  assign after_texture = op[0] ? PLACE_Z : PLACE_FIRST;
  assign after_shade = op[1] ? PLACE_TEXTURE : after_texture;
  assign after_edges = op[2] ? PLACE_SHADE : after_shade;

  always_comb begin
    case (place_q)
      PLACE_FIRST:
      place_d = triangle ? PLACE_LOW_EDGE : textured_rectangle ? PLACE_RECTANGLE : PLACE_FIRST;
      PLACE_SHADE - 5'd1:              place_d = after_edges;
      PLACE_TEXTURE - 5'd1:            place_d = after_shade;
      PLACE_Z - 5'd1:                  place_d = after_texture;
      PLACE_Z_SLOPES, PLACE_RECTANGLE: place_d = PLACE_FIRST;
      default:                         place_d = place_q + 5'd1;
    endcase
  end

  assign complete = takes_word_i && place_d == PLACE_FIRST;
  assign running_o = draws_o || loads_o || sync_q != '0;
  assign irq_o = sync_q == 6'd1 && op_q == RDP_SYNC_FULL;

  always_ff @(posedge clk_i) begin
    if (takes_word_i) {op_q, place_q} <= {op, place_d};
    if (sync_q != '0) sync_q <= sync_q - 6'd1;
    if (done_i) {draws_o, loads_o} <= '0;

    starts_o <= complete && (primitive_op || load_op);
    if (complete) begin
      {draws_o, loads_o} <= {primitive_op, load_op};
      case (op)
        RDP_SYNC_LOAD:                sync_q <= SyncLoadCycles;
        RDP_SYNC_TILE:                sync_q <= SyncTileCycles;
        RDP_SYNC_PIPE, RDP_SYNC_FULL: sync_q <= SyncPipeCycles;
        default:                      ;
      endcase
    end

    if (rst_i) {op_q, place_q, sync_q, starts_o, draws_o, loads_o} <= '0;
  end

endmodule

`default_nettype wire
