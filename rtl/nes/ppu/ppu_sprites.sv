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

  // ---- Fetching ----

  logic [7:0] y_q, tile_q;
  logic flip_x_q, flip_y_q, sprite0_q;
  logic [8:0] distance, tile;

  assign distance = {1'b0, line_i} - {1'b0, y_q};
  assign tile = tall_i ? {tile_q[0], tile_q[7:1], distance[3] ^ flip_y_q} : {table_i, tile_q};
  assign vram_addr_o = {1'b0, tile, slot_i[1], distance[2:0] ^ {3{flip_y_q}}};

  function automatic logic [7:0] plane(input logic [7:0] fetched);
    plane = '0;
    if (distance[8:4] == '0 && (tall_i || !distance[3]))
      for (int i = 0; i < 8; i++) plane[i] = flip_x_q ? fetched[7-i] : fetched[i];
  endfunction

  // ---- The units ----

  // They lie side by side, so that a simulator steps all eight at once: bit b of unit u's register
  // is bit 8 b + u of its bank. A set of units is a byte.
  logic [63:0] x_q, low_q, high_q;
  logic [23:0] attribute_q;
  logic [7:0] counting_q;
  logic [1:0] start_q;  // line_setup_i, on its way to the counters

  // The bank, with `next` in these units.
  function automatic logic [63:0] updated(input logic [63:0] bank, next, input logic [7:0] units);
    updated = bank & ~{8{units}} | next & {8{units}};
  endfunction

  // The bank, with `value` in the unit that this dot fetches for, unless that is counting.
  function automatic logic [63:0] loaded(input logic [63:0] bank, input logic [7:0] value);
    for (int b = 0; b < 8; b++) loaded[8*b+:8] = {8{value[b]}};
    loaded = updated(bank, loaded, 8'd1 << 3'((dot_i - 6'd1) >> 3) & ~counting_q);
  endfunction

  // For each bit of each unit, whether it or one below it is set.
  function automatic logic [63:0] any_up_to(input logic [63:0] bank);
    any_up_to = bank | bank << 8;
    any_up_to = any_up_to | any_up_to << 16;
    any_up_to = any_up_to | any_up_to << 32;
  endfunction

  function automatic logic [7:0] not_zero(input logic [63:0] bank);
    not_zero = 8'(any_up_to(bank) >> 56);
  endfunction

  function automatic logic [63:0] less_one(input logic [63:0] bank);
    less_one = bank ^ ~(any_up_to(bank) << 8);
  endfunction

  // A counter, once started, needs no rendering. While it is stopped, its unit draws.
  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {y_q, tile_q, flip_x_q, flip_y_q, sprite0_q} <= '0;
      {x_q, low_q, high_q, attribute_q, counting_q, start_q} <= '0;
    end else if (ce_i) begin
      if (counting_q != '0) begin
        x_q <= updated(x_q, less_one(x_q), counting_q);
        counting_q <= counting_q & not_zero(less_one(x_q));
      end
      if (start_q[1]) counting_q <= not_zero(x_q);
      start_q <= {start_q[0], line_setup_i};
      if (drawing_i) begin
        low_q  <= updated(low_q, low_q << 8, ~counting_q);
        high_q <= updated(high_q, high_q << 8, ~counting_q);
      end else if (fetch_i) begin
        sprite0_q <= sprite0_found_i;
        case (slot_i)
          3'd0: y_q <= secondary_i;
          3'd1: tile_q <= secondary_i;
          3'd2: begin
            {flip_y_q, flip_x_q} <= secondary_i[7:6];
            attribute_q <= 24'(loaded(64'(attribute_q), 8'({secondary_i[5], secondary_i[1:0]})));
          end
          3'd3: x_q <= loaded(updated(x_q, less_one(x_q), counting_q), secondary_i);
          3'd5: low_q <= loaded(low_q, plane(vram_din_i));
          3'd7: high_q <= loaded(high_q, plane(vram_din_i));
          default: ;
        endcase
      end
    end
  end

  logic [7:0] opaque, front;

  assign opaque = (low_q[63:56] | high_q[63:56]) & ~counting_q;
  assign front = opaque & -opaque;

  always_comb begin
    {behind_o, pixel_o} = '0;
    if (opaque != '0) begin
      behind_o = |(front & attribute_q[23:16]);
      pixel_o[3:2] = {|(front & attribute_q[15:8]), |(front & attribute_q[7:0])};
      pixel_o[1:0] = {|(front & high_q[63:56]), |(front & low_q[63:56])};
    end
  end

  assign sprite0_o = sprite0_q && opaque[0];

endmodule

`default_nettype wire
