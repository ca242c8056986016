// Clipping, priority, two pipeline stages and the palette.
`default_nettype none
`include "ppu_defs.svh"

module ppu_pixel (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        ce_i,
    input  logic        drawing_i,
    input  logic [8:0]  dot_i,
    input  ppu_layers_t layers_i,
    input  logic        grey_i,
    input  logic [3:0]  background_i,
    input  logic [3:0]  sprite_i,
    input  logic        sprite_behind_i,
    input  logic        sprite0_i,
    // The CPU shares the palette's one port, so its address shows on the screen.
    input  logic        cpu_selects_i,
    input  logic [4:0]  cpu_addr_i,
    input  logic        cpu_write_i,
    input  logic [5:0]  cpu_data_i,
    output logic        sprite0_hit_o,
    output logic [5:0]  color_o
);

  // Each console powers on with its own. These are blargg's, from entry 0.
  localparam logic [255:0] PowerOn = {
    128'h09010001_0002020D_08100824_0000042C, 128'h09013403_00040014_083A0002_00202C08
  };

  logic [5:0] palette[32];
  logic [4:0] chosen, chosen_q, lookup_q, addr, entry;
  logic left_edge, background_opaque;

  initial for (int i = 0; i < 32; i++) palette[i] = PowerOn[8*(31-i)+:6];

  assign left_edge = dot_i <= 9'd8;

  always_comb begin
    {background_opaque, chosen, sprite0_hit_o} = '0;
    if (drawing_i) begin
      if (background_i[1:0] != 2'd0) begin
        background_opaque = layers_i.background && (layers_i.left_background || !left_edge);
        if (background_opaque) chosen = {1'b0, background_i};
      end
      if (sprite_i[1:0] != 2'd0) begin
        if (layers_i.sprites && (layers_i.left_sprites || !left_edge)) begin
          if (!(background_opaque && sprite_behind_i)) chosen = {1'b1, sprite_i};
          sprite0_hit_o = background_opaque && sprite0_i && !dot_i[8];
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {chosen_q, lookup_q} <= '0;
    end else if (ce_i) begin
      lookup_q <= chosen_q;
      chosen_q <= chosen;
      if (cpu_selects_i && cpu_write_i) palette[entry] <= cpu_data_i;
    end
  end

  assign addr = cpu_selects_i ? cpu_addr_i : lookup_q;
  assign entry = {addr[4] && addr[1:0] != 2'd0, addr[3:0]};
  assign color_o = palette[entry] & (grey_i ? 6'h30 : 6'h3F);

endmodule

`default_nettype wire
