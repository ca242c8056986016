// The 2C02, on the master clock. docs/ppu-timing.md gives the schedule.
`default_nettype none
`include "ppu_defs.svh"

module ppu (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        soft_rst_i,
    input  logic        ce_i,         // the last of a dot's four or five clocks
    input  logic [1:0]  region_i,
    // CPU side
    input  logic        cs_i,         // about the last two thirds of a CPU cycle
    input  logic        we_i,
    input  logic [2:0]  addr_i,
    input  logic [7:0]  din_i,
    output logic [7:0]  dout_o,
    output logic        nmi_o,
    // VRAM side
    output logic [13:0] vram_addr_o,
    output logic        vram_rd_o,
    output logic        vram_wr_o,
    input  logic [7:0]  vram_din_i,
    output logic [7:0]  vram_dout_o,
    // Video: pixel x is out during dot x + 3
    output logic [8:0]  line_o,
    output logic [8:0]  dot_o,
    output logic [5:0]  color_o,
    output logic [2:0]  emphasis_o
);

  logic rst;
  assign rst = rst_i || soft_rst_i;

  logic [2:0] slot;
  logic rendering, working, drawing, tile_fetch, sprite_fetch, fetch_read;
  logic prerender, line_setup, refresh;
  logic vblank_begins, vblank_ends;
  logic access_begins, access_ended, address_written, vram_read, vram_write, vram_step, oam_write;
  ppu_tables_t tables_q, tables;
  ppu_layers_t layers_q, layers;
  ppu_scroll_t v;
  logic [2:0] fine_x, flags;
  logic [13:0] background_addr, sprite_addr, fetch_addr;
  logic [3:0] background_pixel, sprite_pixel;
  logic [7:0] oam_data, secondary;
  logic sprite_behind, sprite0, sprite0_found, sprite0_hit, overflow;

  // ---- Registers ----

  logic warm_q, nmi_enable_q, step_32_q, grey_q;
  logic [2:0] emphasis_q;
  logic [7:0] write_data_q, read_buffer_q, address_latch_q, low_lines_q, low_lines, low_addr;
  logic write, status_read, in_palette;

  assign write = access_begins && we_i && !rst;
  assign status_read = cs_i && !we_i && addr_i == PPUSTATUS;
  assign in_palette = &v[13:8] && !rendering;

  always_ff @(posedge clk_i) begin
    if (write) begin
      write_data_q <= din_i;
      if (warm_q && addr_i == PPUCTRL) {nmi_enable_q, tables_q, step_32_q} <= {din_i[7], din_i[5:2]};
      if (warm_q && addr_i == PPUMASK) {emphasis_q, layers_q, grey_q} <= din_i;
    end
    if (ce_i) begin
      if (vblank_ends) warm_q <= 1'b1;
      if (vram_read) read_buffer_q <= vram_din_i;
      if (rendering && !fetch_read) address_latch_q <= low_lines;
      low_lines_q <= low_lines;
    end
    if (rst) begin
      {warm_q, nmi_enable_q, tables_q, step_32_q, emphasis_q, layers_q, grey_q} <= '0;
      {write_data_q, read_buffer_q, address_latch_q, low_lines_q} <= '0;
    end
  end

  logic [7:0] bus_value;
  logic [2:0] bus_driven;

  always_comb begin
    {bus_driven, bus_value} = {{3{we_i}}, din_i};
    if (cs_i && !we_i) begin
      case (addr_i)
        PPUSTATUS: {bus_driven, bus_value} = {3'b110, flags, 5'd0};
        OAMDATA: {bus_driven, bus_value} = {3'b111, oam_data};
        PPUDATA:
        {bus_driven, bus_value} = in_palette ? {3'b011, 2'd0, color_o} : {3'b111, read_buffer_q};
        default: ;
      endcase
    end
  end

  // ---- VRAM bus: the low address lines are latched in a fetch's first dot ----

  assign fetch_addr = sprite_fetch && slot[2] ? sprite_addr : background_addr;
  // A $2007 read turns the shared pins round, so the open latch sees what they last carried.
  assign low_addr = fetch_read ? address_latch_q : vram_read ? low_lines_q : fetch_addr[7:0];
  assign vram_addr_o = rendering ? {fetch_addr[13:8], low_addr} : v[13:0];
  assign low_lines = vram_rd_o ? vram_din_i : vram_addr_o[7:0];
  assign vram_rd_o = fetch_read || vram_read;
  assign vram_wr_o = vram_write && !in_palette;
  assign vram_dout_o = write_data_q;
  assign emphasis_o = region_i == NTSC ? emphasis_q : {emphasis_q[2], emphasis_q[0], emphasis_q[1]};

  ppu_beam u_beam (
      .clk_i, .rst_i(rst), .ce_i, .region_i, .enabled_i(layers.background || layers.sprites),
      .line_o, .dot_o, .slot_o(slot), .rendering_o(rendering), .working_o(working),
      .drawing_o(drawing), .tile_fetch_o(tile_fetch), .sprite_fetch_o(sprite_fetch),
      .fetch_read_o(fetch_read), .prerender_o(prerender), .line_setup_o(line_setup),
      .refresh_o(refresh), .vblank_begins_o(vblank_begins), .vblank_ends_o(vblank_ends)
  );

  ppu_access u_access (
      .clk_i, .rst_i(rst), .ce_i, .cs_i, .we_i, .addr_i, .tables_i(tables_q), .layers_i(layers_q),
      .begins_o(access_begins), .ended_o(access_ended), .tables_o(tables), .layers_o(layers),
      .address_written_o(address_written), .vram_read_o(vram_read), .vram_write_o(vram_write),
      .vram_step_o(vram_step), .oam_write_o(oam_write)
  );

  ppu_status u_status (
      .clk_i, .power_i(rst_i), .rst_i(rst), .ce_i, .vblank_begins_i(vblank_begins),
      .vblank_ends_i(vblank_ends), .reading_i(status_read), .access_begins_i(access_begins),
      .nmi_enable_i(nmi_enable_q), .sprite0_hit_i(sprite0_hit), .overflow_i(overflow),
      .flags_o(flags), .nmi_o
  );

  ppu_open_bus u_open_bus (
      .clk_i, .rst_i(rst), .frame_tick_i(ce_i && vblank_begins), .access_ended_i(access_ended),
      .value_i(bus_value), .driven_i(bus_driven), .data_o(dout_o)
  );

  ppu_scroll u_scroll (
      .clk_i, .power_i(rst_i), .rst_i(rst), .ce_i, .write_i(write && warm_q),
      .status_read_i(status_read), .addr_i, .din_i, .access_ended_i(access_ended),
      .address_written_i(address_written),
      .step_i(vram_step), .step_32_i(step_32_q), .rendering_i(working), .prerender_i(prerender),
      .tile_done_i(tile_fetch && slot == 3'd7), .dot_i(dot_o), .v_o(v), .fine_x_o(fine_x)
  );

  ppu_background u_background (
      .clk_i, .rst_i(rst), .ce_i(ce_i && working), .fetch_i(tile_fetch), .slot_i(slot),
      .peek_i(dot_o == '0 && !fetch_read && !prerender), .last_name_i(slot[0] && dot_o > 9'd336),
      .table_i(tables.background_table), .v_i(v), .fine_x_i(fine_x), .vram_din_i(low_lines),
      .vram_addr_o(background_addr), .pixel_o(background_pixel)
  );

  ppu_oam u_oam (
      .clk_i, .power_i(rst_i), .rst_i(rst), .ce_i, .rendering_i(rendering), .working_i(working),
      .drawing_i(drawing), .fetch_i(working && sprite_fetch), .line_setup_i(line_setup),
      .refresh_i(refresh), .corrupts_i(region_i != PAL),
      .slot_i(slot), .line_i(line_o[7:0]), .dot_i(dot_o),
      .tall_i(tables.tall_sprites), .set_addr_i(write && addr_i == OAMADDR), .addr_i(din_i),
      .write_i(oam_write), .write_data_i(write_data_q), .read_data_o(oam_data),
      .secondary_o(secondary), .sprite0_found_o(sprite0_found), .overflow_o(overflow)
  );

  ppu_sprites u_sprites (
      .clk_i, .rst_i(rst), .ce_i, .drawing_i(drawing), .fetch_i(working && sprite_fetch),
      .line_setup_i(line_setup), .slot_i(slot), .line_i(line_o[7:0]), .dot_i(dot_o[5:0]),
      .tall_i(tables.tall_sprites), .table_i(tables.sprite_table), .secondary_i(secondary),
      .sprite0_found_i(sprite0_found), .vram_din_i(low_lines), .vram_addr_o(sprite_addr),
      .pixel_o(sprite_pixel), .behind_o(sprite_behind), .sprite0_o(sprite0)
  );

  ppu_pixel u_pixel (
      .clk_i, .rst_i(rst), .ce_i, .drawing_i(drawing), .dot_i(dot_o), .layers_i(layers),
      .grey_i(grey_q), .background_i(background_pixel), .sprite_i(sprite_pixel),
      .sprite_behind_i(sprite_behind), .sprite0_i(sprite0), .cpu_selects_i(in_palette),
      .cpu_addr_i(v[4:0]), .cpu_write_i(vram_write), .cpu_data_i(write_data_q[5:0]),
      .sprite0_hit_o(sprite0_hit), .color_o
  );

endmodule

`default_nettype wire
