// Holds one attribute's value and slopes as a primitive's words are taken. What is absent is 0.
`default_nettype none
`include "rdp_defs.svh"

module rdp_gradient #(
    parameter int Attribute = 0  // red, green, blue, alpha, S, T, W, Z
) (
    input  logic        clk_i,

    input  rdp_take_t   take_i,
    input  logic [63:0] word_i,

    output logic [31:0] start_o, per_x_o, along_edge_o, per_y_o
);

  localparam bit IsS = Attribute == 4, IsT = Attribute == 5, IsZ = Attribute == 7;

  logic [15:0] half, rectangle_slope;
  logic [31:0] slope;
  logic [4:0] in_block;
  logic across;

  assign in_block = take_i.place - (Attribute < 4 ? PLACE_SHADE : PLACE_TEXTURE);

  // Shade and texture words hold one half of a number for each of four attributes.
  assign half = word_i[63-16*(Attribute%4)-:16];

  assign rectangle_slope = word_i[31-16*(Attribute%2)-:16];
  assign slope = {{5{rectangle_slope[15]}}, rectangle_slope, 11'd0};
  assign across = IsS == (take_i.op == RDP_TEXTURE_RECTANGLE);

  always_ff @(posedge clk_i) begin
    if (take_i.taken) begin
      if (take_i.place == PLACE_FIRST) begin
        {start_o, per_x_o} <= '0;
        {along_edge_o, per_y_o} <= '0;
      end else if (IsZ) begin
        if (take_i.place == PLACE_Z) {start_o, per_x_o} <= word_i;
        if (take_i.place == PLACE_Z_SLOPES) {along_edge_o, per_y_o} <= word_i;
      end else if ((IsS || IsT) && take_i.place == PLACE_RECTANGLE) begin
        start_o[31:16] <= half;
        if (across) per_x_o <= slope;
        else {along_edge_o, per_y_o} <= {slope, slope};
      end else begin
        case (in_block)
          5'd0:    start_o[31:16] <= half;
          5'd1:    per_x_o[31:16] <= half;
          5'd2:    start_o[15:0] <= half;
          5'd3:    per_x_o[15:0] <= half;
          5'd4:    along_edge_o[31:16] <= half;
          5'd5:    per_y_o[31:16] <= half;
          5'd6:    along_edge_o[15:0] <= half;
          5'd7:    per_y_o[15:0] <= half;
          default: ;
        endcase
      end
    end
  end

endmodule

`default_nettype wire
