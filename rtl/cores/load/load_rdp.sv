// For --from-frame, and for simulation only: as reset ends, the RDP takes the model's state. That is
// between two commands, so its pipeline is empty.
`ifdef VERILATOR
`default_nettype none
`include "rdp_defs.svh"

bind rdp load_rdp u_load ();

// verilator tracing_off
// verilator lint_off WIDTH
// verilator lint_off UNUSEDSIGNAL
module load_rdp;
  import model_state::*;

  initial answer_to("rdp");

  // The command that would make a setting.
  function automatic logic [63:0] setting(input logic [5:0] op);
    setting = model_word("rdp.settings", op, 8);
  endfunction

  function automatic logic [38:0] image(input logic [63:0] word);
    image = {word[55:51], word[41:32], word[23:0]};
  endfunction

  always @(negedge rdp.rst_i) begin : commands
    logic [10:0] flags;

    if (is_given()) begin
      for (int i = 0; i < 16; i++) u_fetch.fifo_q[i] = model_word("rdp.fifo", i, 8);
      u_fetch.filled_q = model("rdp.fifo_filled");
      u_fetch.taken_q = model("rdp.fifo_taken");

      flags = model("rdp.flags");
      {u_registers.start_pending_q, u_registers.end_pending_q} = flags[10:9];
      u_registers.pipe_busy_q = flags[5];
      {u_registers.flush_o, u_registers.freeze_o, u_registers.xbus_o} = flags[2:0];
      u_registers.start_q = model("rdp.start") >> 3;
      u_registers.end_q = model("rdp.end") >> 3;
      u_registers.current_q = model("rdp.current") >> 3;
      u_registers.limit_q = model("rdp.limit") >> 3;
      u_registers.clock_q = model_word("rdp.counters", 0, 4);
      u_registers.cmd_count_q = model_word("rdp.counters", 1, 4);
      u_registers.pipe_count_q = model_word("rdp.counters", 2, 4);
      u_registers.tmem_count_q = model_word("rdp.counters", 3, 4);
    end
  end

  always @(negedge rdp.rst_i) begin : settings
    logic [63:0] word, red;

    if (is_given()) begin
      for (int i = 0; i < 8; i++) begin
        word = model_word("rdp.tiles", i, 8);
        u_tiles.layouts_q[i] = {word[55:51], word[49:32], word[23:0]};
        word = model_word("rdp.tile_sizes", i, 8);
        u_tiles.bounds_q[i] = {word[55:32], word[23:0]};
      end

      word = setting(RDP_SET_OTHER_MODES);
      u_settings.modes_o = {word[53:36], word[31:16], word[14:0]};
      word = setting(RDP_SET_COMBINE);
      u_settings.combine0_o = {word[55:52], word[31:28], word[51:47], word[17:15],
                               word[46:44], word[14:12], word[43:41], word[11:9]};
      u_settings.combine1_o = {word[40:37], word[27:24], word[36:32], word[8:6],
                               word[23:21], word[5:3], word[20:18], word[2:0]};
      word = setting(RDP_SET_SCISSOR);
      u_settings.scissor_o = {word[55:32], word[23:0], word[25:24]};
      red = setting(RDP_SET_KEY_R);
      word = setting(RDP_SET_KEY_GB);
      u_settings.key_width_o = {red[27:16], word[55:32]};
      u_settings.key_center_o = {red[15:8], word[31:24], word[15:8]};
      u_settings.key_scale_o = {red[7:0], word[23:16], word[7:0]};
      word = setting(RDP_SET_PRIM_COLOR);
      {u_settings.min_lod_o, u_settings.prim_lod_fraction_o, u_settings.prim_color_o} = word[44:0];
      word = setting(RDP_SET_PRIM_DEPTH);
      {u_settings.prim_z_o, u_settings.prim_dz_o} = word[30:0];

      u_settings.color_image_o = image(setting(RDP_SET_COLOR_IMAGE));
      u_settings.texture_image_o = image(setting(RDP_SET_TEXTURE_IMAGE));
      u_settings.z_address_o = setting(RDP_SET_Z_IMAGE);
      u_settings.fill_color_o = setting(RDP_SET_FILL_COLOR);
      u_settings.fog_color_o = setting(RDP_SET_FOG_COLOR);
      u_settings.blend_color_o = setting(RDP_SET_BLEND_COLOR);
      u_settings.env_color_o = setting(RDP_SET_ENV_COLOR);
      u_settings.convert_o = setting(RDP_SET_CONVERT);
    end
  end

  // What one pixel leaves behind for the next.
  always @(negedge rdp.rst_i) begin
    if (is_given()) begin
      u_front.u_dither.a_q = model_word("rdp.carry.noise", 0, 4);
      u_front.u_dither.b_q = model_word("rdp.carry.noise", 1, 4);
      u_front.u_dither.c_q = model_word("rdp.carry.noise", 2, 4);
      u_front.u_combiner.g_color[0].u_channel.combined_o = model_word("rdp.carry.combined", 0, 4);
      u_front.u_combiner.g_color[1].u_channel.combined_o = model_word("rdp.carry.combined", 1, 4);
      u_front.u_combiner.g_color[2].u_channel.combined_o = model_word("rdp.carry.combined", 2, 4);
      u_front.u_combiner.u_alpha.combined_o = model_word("rdp.carry.combined", 3, 4);
      for (int i = 0; i < 3; i++) u_back.memory_q[23-8*i-:8] = model_word("rdp.carry.memory", i, 4);
      u_back.memory_coverage_q = model_word("rdp.carry.memory", 3, 4);
      u_back.u_depth.memory_dz_o = model("rdp.carry.memory_dz");
    end
  end

  for (genvar bank = 0; bank < 4; bank++) begin : g_load_tmem
    always @(negedge rdp.rst_i) begin
      if (is_given()) begin
        for (int row = 0; row < 256; row++) begin
          u_front.u_texture.u_low.g_bank[bank].halfwords_q[row] =
              model_word("rdp.tmem", 4 * row + bank, 2);
          u_front.u_texture.u_high.g_bank[bank].halfwords_q[row] =
              model_word("rdp.tmem", 1024 + 4 * row + bank, 2);
        end
      end
    end
  end

endmodule

`default_nettype wire
`endif
