// Tile fetch addresses, the latches that catch the data, and the shift registers.
`default_nettype none
`include "ppu_defs.svh"

module ppu_background (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        ce_i,
    input  logic        fetch_i,
    input  logic        peek_i,       // dot 0 begins a pattern fetch, and drops it
    input  logic        last_name_i,  // the reads in dots 338 and 340
    input  logic [2:0]  slot_i,
    input  logic        table_i,
    input  ppu_scroll_t v_i,
    input  logic [2:0]  fine_x_i,
    input  logic [7:0]  vram_din_i,
    output logic [13:0] vram_addr_o,  // outside its own fetches, the nametable's
    output logic [3:0]  pixel_o
);

  logic [7:0] tile_q, attribute_q, low_plane_q;
  logic [15:0] low_q, high_q;
  logic [7:0] palette_low_q, palette_high_q;
  logic [1:0] palette_q;

  always_comb begin
    if (peek_i) vram_addr_o = {1'b0, table_i, tile_q, 1'b0, v_i.fine_y};
    else if (!fetch_i || slot_i[2:1] == 2'd0) vram_addr_o = {2'b10, v_i[11:0]};
    else if (slot_i[2]) vram_addr_o = {1'b0, table_i, tile_q, slot_i[1], v_i.fine_y};
    else vram_addr_o = {2'b10, v_i[11:10], 4'hF, v_i[9:7], v_i[4:2]};
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {tile_q, attribute_q, low_plane_q, low_q, high_q} <= '0;
      {palette_low_q, palette_high_q, palette_q} <= '0;
    end else if (ce_i && last_name_i) begin
      tile_q <= vram_din_i;
    end else if (ce_i && fetch_i) begin
      low_q <= {low_q[14:0], 1'b0};
      high_q <= {high_q[14:0], 1'b1};
      palette_low_q <= {palette_low_q[6:0], palette_q[0]};
      palette_high_q <= {palette_high_q[6:0], palette_q[1]};
      case (slot_i)
        3'd1: tile_q <= vram_din_i;
        3'd3: attribute_q <= vram_din_i;
        3'd5: low_plane_q <= vram_din_i;
        3'd7: begin
          low_q[7:0] <= low_plane_q;
          high_q[7:0] <= vram_din_i;
          palette_q <= attribute_q[{v_i[6], v_i[1], 1'b0}+:2];
        end
        default: ;
      endcase
    end
  end

  assign pixel_o = {
    palette_high_q[~fine_x_i],
    palette_low_q[~fine_x_i],
    high_q[{1'b1, ~fine_x_i}],
    low_q[{1'b1, ~fine_x_i}]
  };

endmodule

`default_nettype wire
