// For --from-frame, and for simulation only: as power-on reset ends, the PPU takes the model's state.
// No access is then still taking effect, and the beam is clear of the line's ends.
`ifdef VERILATOR
`default_nettype none

bind ppu load_ppu u_load ();

// verilator tracing_off
// verilator lint_off WIDTH
module load_ppu;
  import model_state::*;

  task automatic load_registers();
    ppu.nmi_enable_q = model("ppu.ctrl") >> 7;
    {ppu.tables_q, ppu.step_32_q} = model("ppu.ctrl") >> 2;
    {ppu.emphasis_q, ppu.layers_q, ppu.grey_q} = model("ppu.mask");
    ppu.warm_q = model("ppu.warm");
    ppu.write_data_q = model("ppu.write_data");
    ppu.read_buffer_q = model("ppu.read_buffer");
    ppu.address_latch_q = model("ppu.address_latch");
    ppu.low_lines_q = model("ppu.low_lines");

    {u_status.vblank_q, u_status.sprite0_hit_q, u_status.overflow_q} = model("ppu.status") >> 5;
    u_status.vblank_read_q = model("ppu.vblank_read") != 0;
    u_status.set_tail_q = '0;

    u_scroll.v_q = model("ppu.v");
    u_scroll.t_q = model("ppu.t");
    u_scroll.fine_x_q = model("ppu.fine_x");
    u_scroll.second_write_q = model("ppu.second_write");
    {u_scroll.took_write_q, u_scroll.loads_v_q} = '0;

    u_open_bus.latch_q = model("ppu.io_latch");
    for (int i = 0; i < 3; i++) u_open_bus.age_q[6*i+:6] = model_byte("ppu.io_age", i);
    {u_open_bus.value_q, u_open_bus.driven_q, u_open_bus.frame_tick_q} = '0;
  endtask

  task automatic rest_accesses();
    u_access.clock_q = 1 << model("dot_clock");
    {u_access.cs_q, u_access.writing_address_q, u_access.address_written_q} = '0;
    {u_access.transfer_q, u_access.ended_q, u_access.reads_q, u_access.writes_q} = '0;
    {u_access.tables_sample_q, u_access.tables_early_q, u_access.tables_q} = {3{ppu.tables_q}};
    {u_access.layers_sample_q, u_access.layers_q} = {2{ppu.layers_q}};
  endtask

  task automatic load_picture();
    u_beam.line_q = model("ppu.line");
    u_beam.dot_q = model("ppu.dot");
    u_beam.odd_frame_q = model("ppu.odd_frame");
    u_beam.working_q = model("ppu.working");
    u_beam.skipped_q = 1'b0;

    u_background.tile_q = model("ppu.background.next_tile");
    u_background.attribute_q = model("ppu.background.next_attribute");
    u_background.low_plane_q = model("ppu.background.next_pattern_low");
    u_background.low_q = model("ppu.background.pattern[0]");
    u_background.high_q = model("ppu.background.pattern[1]");
    u_background.palette_low_q = model("ppu.background.attribute[0]");
    u_background.palette_high_q = model("ppu.background.attribute[1]");
    u_background.palette_q = model("ppu.background.attribute_latch");

    u_pixel.chosen_q = model_byte("ppu.pixel_pipe", 0);
    u_pixel.lookup_q = model_byte("ppu.pixel_pipe", 1);
    for (int i = 0; i < 32; i++) u_pixel.palette[i] = model_byte("ppu.palette", i);
  endtask

  task automatic load_sprites();
    for (int i = 0; i < 256; i++) u_oam.oam[i/8][8*(i%8)+:8] = model_byte("ppu.sprites.oam", i);
    for (int i = 0; i < 32; i++) u_oam.secondary[i] = model_byte("ppu.sprites.secondary", i);
    u_oam.addr_q = model("ppu.sprites.oam_addr");
    u_oam.row_q = u_oam.oam[u_oam.addr_q[7:3]];
    u_oam.buffer_q = model("ppu.sprites.buffer");
    u_oam.pointer_q = model("ppu.sprites.secondary_full") << 5 | model("ppu.sprites.secondary_addr");
    u_oam.copied_q = model("ppu.sprites.bytes_copied");
    u_oam.done_q = model("ppu.sprites.search_done");
    u_oam.sprite0_q = model("ppu.sprites.sprite0_next");

    u_sprites.y_q = model("ppu.sprites.fetch_y");
    u_sprites.tile_q = model("ppu.sprites.fetch_tile");
    {u_sprites.flip_y_q, u_sprites.flip_x_q} = model("ppu.sprites.fetch_attribute") >> 6;
    u_sprites.sprite0_q = model("ppu.sprites.sprite0_here");
    u_sprites.start_q = '0;
  endtask

  task automatic load_sprite_unit(input int unit);
    logic [7:0] left, attribute, low, high;
    left = model_byte("ppu.sprites.units", 4 * unit);
    attribute = model_byte("ppu.sprites.units", 4 * unit + 1);
    low = model_byte("ppu.sprites.units", 4 * unit + 2);
    high = model_byte("ppu.sprites.units", 4 * unit + 3);
    for (int b = 0; b < 8; b++) begin
      u_sprites.x_q[8*b+unit] = left[b];
      u_sprites.low_q[8*b+unit] = low[b];
      u_sprites.high_q[8*b+unit] = high[b];
    end
    for (int b = 0; b < 3; b++) u_sprites.attribute_q[8*b+unit] = attribute[b < 2 ? b : 5];
    u_sprites.counting_q[unit] =
        model("ppu.sprites.count_from") != 0 && model("ppu.dot") <= 256 && left != '0;
  endtask

  initial answer_to("ppu");

  always @(negedge ppu.rst_i) begin
    if (is_given()) begin
      load_registers();
      rest_accesses();
      load_picture();
      load_sprites();
      for (int unit = 0; unit < 8; unit++) load_sprite_unit(unit);
    end
  end

endmodule

`default_nettype wire
`endif
