// Sprite pattern fetches, and the eight units that count down to their X and then shift.
`default_nettype none

module ppu_sprites (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        ce_i,
    input  logic        drawing_i,
    input  logic        fetch_i,
    input  logic        line_setup_i,
    input  logic [2:0]  slot_i,
    input  logic [7:0]  line_i,
    input  logic [5:0]  dot_i,
    input  logic        tall_i,
    input  logic        table_i,
    input  logic [7:0]  secondary_i,
    input  logic        sprite0_found_i,
    input  logic [7:0]  vram_din_i,
    output logic [13:0] vram_addr_o,
    // The frontmost opaque sprite
    output logic [3:0]  pixel_o,
    output logic        behind_o,
    output logic        sprite0_o
);

  logic [7:0] y_q, tile_q, plane;
  logic flip_x_q, flip_y_q, sprite0_q, in_range;
  logic [8:0] distance;
  logic [3:0] row;
  logic [2:0] loading;
  logic [1:0] start_q;  // line_setup_i, on its way to the counters
  logic [39:0] unit_pixels;  // behind, palette and pattern of each

  assign loading = 3'((dot_i - 6'd1) >> 3);
  assign distance = {1'b0, line_i} - {1'b0, y_q};
  assign in_range = distance[8:4] == '0 && (tall_i || !distance[3]);
  assign row = distance[3:0] ^ {4{flip_y_q}};
  assign vram_addr_o = tall_i ? {1'b0, tile_q[0], tile_q[7:1], row[3], slot_i[1], row[2:0]}
                              : {1'b0, table_i, tile_q, slot_i[1], row[2:0]};

  for (genvar i = 0; i < 8; i++) begin : g_plane
    assign plane[i] = in_range && (flip_x_q ? vram_din_i[7-i] : vram_din_i[i]);
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {y_q, tile_q, flip_x_q, flip_y_q, sprite0_q} <= '0;
    end else if (ce_i && fetch_i) begin
      sprite0_q <= sprite0_found_i;
      if (slot_i == 3'd0) y_q <= secondary_i;
      if (slot_i == 3'd1) tile_q <= secondary_i;
      if (slot_i == 3'd2) {flip_y_q, flip_x_q} <= secondary_i[7:6];
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) start_q <= '0;
    else if (ce_i) start_q <= {start_q[0], line_setup_i};
  end

  // A counter, once started, needs no rendering. While it is stopped, its unit draws.
  for (genvar i = 0; i < 8; i++) begin : g_unit
    logic [7:0] x_q, low_q, high_q;
    logic [2:0] attribute_q;
    logic counting_q;

    always_ff @(posedge clk_i) begin
      if (rst_i) counting_q <= 1'b0;
      else if (ce_i) counting_q <= start_q[1] ? x_q != 8'd0 : counting_q && x_q != 8'd1;
    end

    always_ff @(posedge clk_i) begin
      if (rst_i) begin
        {x_q, low_q, high_q, attribute_q} <= '0;
      end else if (ce_i && counting_q) begin
        x_q <= x_q - 8'd1;
      end else if (ce_i && drawing_i) begin
        {low_q, high_q} <= {low_q[6:0], 1'b0, high_q[6:0], 1'b0};
      end else if (ce_i && fetch_i && loading == 3'(i)) begin
        case (slot_i)
          3'd2: attribute_q <= {secondary_i[5], secondary_i[1:0]};
          3'd3: x_q <= secondary_i;
          3'd5: low_q <= plane;
          3'd7: high_q <= plane;
          default: ;
        endcase
      end
    end

    assign unit_pixels[5*i+:5] = {attribute_q, counting_q ? 2'd0 : {high_q[7], low_q[7]}};
  end

  always_comb begin
    {behind_o, pixel_o} = '0;
    for (int i = 7; i >= 0; i--) begin
      if (unit_pixels[5*i+:2] != 2'd0) {behind_o, pixel_o} = unit_pixels[5*i+:5];
    end
  end

  assign sprite0_o = sprite0_q && unit_pixels[1:0] != 2'd0;

endmodule

`default_nettype wire
