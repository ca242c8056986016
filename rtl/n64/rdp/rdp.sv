// The N64's rasterizer. docs/rdp-schedule.md gives its pins and the cycle of everything on them.
//
//   fetch -> command -> rasterizer -> front end (texture, combiner) -> back end (Z, blender)
//                           | lines                                        ^ steps   | buffers
//             loader -------+-------> segments -> beats -------------------+------> bursts
`default_nettype none
`include "rdp_defs.svh"

module rdp (
    input  logic        clk_i, rst_i,

    input  logic [4:0]  host_addr_i,
    input  logic        host_we_i,
    input  logic [31:0] host_wdata_i,
    output logic [31:0] host_rdata_o,
    output logic        irq_o,
    input  logic [23:0] skipped_i,  // for simulation: tie it to 0

    output logic        mem_valid_o, mem_we_o, mem_last_o, mem_dmem_o,
    output logic [23:0] mem_addr_o,
    output logic [63:0] mem_wdata_o,
    output logic [7:0]  mem_whidden_o, mem_wmask_o,
    input  logic        mem_ready_i, mem_rvalid_i,
    input  logic [63:0] mem_rdata_i,
    input  logic [7:0]  mem_rhidden_i,

    output logic        cmd_valid_o,
    output logic [63:0] cmd_word_o,
    output logic [10:0] status_o
);

  // Commands.
  rdp_take_t take;
  logic [63:0] word;
  logic [20:0] current, limit, fetch_word;
  logic [4:0] fetched;
  logic xbus, freeze, flush, fetching, will_fetch, fetch_valid, fetch_last, fetch_dmem, holds_word;
  logic starts, draws, loads, running, done;

  assign host_rdata_o[31:24] = '0;
  assign cmd_word_o = word;

  rdp_registers u_registers (
      .clk_i, .rst_i, .skipped_i, .host_index_i(host_addr_i[4:2]), .host_we_i,
      .host_wdata_i(host_wdata_i[23:0]), .host_rdata_o(host_rdata_o[23:0]), .current_o(current),
      .limit_o(limit), .xbus_o(xbus), .freeze_o(freeze), .flush_o(flush), .fetching_i(fetching),
      .will_fetch_i(will_fetch), .fetched_i(fetched), .takes_word_i(cmd_valid_o),
      .sync_full_ends_i(irq_o), .tmem_busy_i(loads), .cmd_busy_i(holds_word || running), .status_o
  );
  rdp_fetch u_fetch (
      .clk_i, .rst_i, .current_i(current), .limit_i(limit), .xbus_i(xbus), .freeze_i(freeze),
      .flush_i(flush), .running_i(running), .fetching_o(fetching), .will_fetch_o(will_fetch),
      .fetched_o(fetched), .mem_valid_o(fetch_valid), .mem_last_o(fetch_last),
      .mem_dmem_o(fetch_dmem), .mem_word_o(fetch_word), .mem_ready_i, .mem_rvalid_i, .mem_rdata_i,
      .holds_word_o(holds_word), .takes_word_o(cmd_valid_o), .word_o(word)
  );
  rdp_command u_command (
      .clk_i, .rst_i, .takes_word_i(cmd_valid_o), .word_op_i(word[61:56]), .take_o(take),
      .starts_o(starts), .draws_o(draws), .loads_o(loads), .running_o(running), .irq_o,
      .done_i(done)
  );

  // Settings.
  rdp_plan_t plan;
  rdp_modes_t modes;
  rdp_combine_t combine0, combine1;
  rdp_image_t color_image, texture_image;
  rdp_scissor_t scissor;
  rdp_tile_t tile;
  rdp_tile_axis_t s_axis, t_axis;
  logic [53:0] convert;
  logic [35:0] key_width;
  logic [31:0] fill_color, fog_color, blend_color, prim_color, env_color;
  logic [23:0] z_address, key_center, key_scale;
  logic [15:0] prim_dz;
  logic [14:0] prim_z;
  logic [7:0] prim_lod_fraction;
  logic [4:0] min_lod;
  logic [2:0] sampled_tile, loaded_tile;
  logic loads_tlut, leftward, advance;

  rdp_settings u_settings (
      .clk_i, .rst_i, .take_i(take), .word_i(word[55:0]), .modes_o(modes), .combine0_o(combine0),
      .combine1_o(combine1), .color_image_o(color_image), .texture_image_o(texture_image),
      .z_address_o(z_address), .scissor_o(scissor), .fill_color_o(fill_color),
      .fog_color_o(fog_color), .blend_color_o(blend_color), .prim_color_o(prim_color),
      .env_color_o(env_color), .min_lod_o(min_lod), .prim_lod_fraction_o(prim_lod_fraction),
      .prim_z_o(prim_z), .prim_dz_o(prim_dz), .key_width_o(key_width), .key_center_o(key_center),
      .key_scale_o(key_scale), .convert_o(convert)
  );
  rdp_tiles u_tiles (
      .clk_i, .rst_i, .advance_i(advance), .take_i(take), .word_i(word[55:0]),
      .index_i(draws ? sampled_tile : loaded_tile), .tile_o(tile), .s_o(s_axis), .t_o(t_axis)
  );
  rdp_plan u_plan (
      .clk_i, .loads_i(loads), .loads_tlut_i(loads_tlut), .leftward_i(leftward), .modes_i(modes),
      .combine0_i(combine0), .combine1_i(combine1), .color_size_i(color_image.size),
      .texture_size_i(texture_image.size), .plan_o(plan)
  );

  // Ahead of the schedule.
  rdp_step_t step;
  rdp_line_t walked_line;
  rdp_fragment_t fragment;
  rdp_pixel_t pixel;
  logic [63:0] tmem_low, tmem_high, copied;
  logic [47:0] point, near, far;
  logic [31:0] shade, tmem_rows;
  logic [17:0] z;
  logic [15:0] z_per_x, z_per_y;
  logic [7:0] tmem_write, threshold;
  logic [2:0] prim_tile, max_level;
  logic line_room, walked, fragment_valid, both_axes, second_texel;

  rdp_rasterizer u_rasterizer (
      .clk_i, .rst_i, .starts_i(starts && draws), .advance_i(advance), .take_i(take), .word_i(word),
      .plan_i(plan), .whole_lines_i(modes.cycle_type >= COPY), .prim_depth_i(modes.prim_depth),
      .prim_z_i(prim_z), .scissor_i(scissor), .leftward_o(leftward), .tile_o(prim_tile),
      .max_level_o(max_level), .z_per_x_o(z_per_x), .z_per_y_o(z_per_y), .line_room_i(line_room),
      .line_valid_o(walked), .line_o(walked_line), .valid_o(fragment_valid),
      .both_axes_o(both_axes), .second_texel_o(second_texel), .point_o(point), .near_o(near),
      .far_o(far), .fragment_o(fragment), .shade_o(shade)
  );
  rdp_front u_front (
      .clk_i, .rst_i, .advance_o(advance), .plan_i(plan), .modes_i(modes), .combine0_i(combine0),
      .combine1_i(combine1), .prim_color_i(prim_color), .env_color_i(env_color),
      .blend_alpha_i(blend_color[7:0]), .prim_lod_fraction_i(prim_lod_fraction),
      .min_lod_i(min_lod), .key_width_i(key_width), .key_center_i(key_center),
      .key_scale_i(key_scale), .convert_i(convert), .prim_tile_i(prim_tile),
      .max_level_i(max_level), .valid_i(fragment_valid), .both_axes_i(both_axes),
      .second_texel_i(second_texel), .point_i(point), .near_i(near), .far_i(far),
      .fragment_i(fragment), .shade_i(shade), .tile_index_o(sampled_tile), .tile_i(tile),
      .s_axis_i(s_axis), .t_axis_i(t_axis), .tmem_write_i(tmem_write), .tmem_rows_i(tmem_rows),
      .tmem_low_i(tmem_low), .tmem_high_i(tmem_high),
      .takes_i(step.valid && (plan.blends || plan.copies)), .pixel_o(pixel), .z_o(z),
      .copied_o(copied), .threshold_o(threshold)
  );

  // On the schedule.
  rdp_line_t queued_line, load_line;
  rdp_segment_t segment, reading, writing;
  logic [63:0] read;
  logic [20:0] burst_word;
  logic [7:0] in_segment, enables;
  logic [3:0] returned_word;
  logic [1:0] slot, dirty_slot;
  logic queued, load_offers, pop, load_hangs, span_ends, next, ends, beat_ends, port_done, dirties;
  logic burst_valid, burst_last, of_z, color_returns, z_returns;

  rdp_line_queue u_lines (
      .clk_i, .rst_i, .push_i(walked), .line_i(walked_line), .room_o(line_room), .pop_i(pop),
      .valid_o(queued), .line_o(queued_line)
  );
  rdp_loader u_loader (
      .clk_i, .rst_i, .starts_i(starts && loads), .take_i(take), .word_i(word[55:0]),
      .image_size_i(texture_image.size), .tile_index_o(loaded_tile), .tile_i(tile),
      .tlut_o(loads_tlut), .hangs_o(load_hangs), .pop_i(pop), .line_valid_o(load_offers),
      .line_o(load_line), .steps_i(step.valid && plan.loads), .odd_address_i(1'(step.address)),
      .span_ends_i(span_ends), .data_i(read), .write_o(tmem_write), .rows_o(tmem_rows),
      .low_o(tmem_low), .high_o(tmem_high)
  );
  rdp_segments u_segments (
      .clk_i, .rst_i, .plan_i(plan), .image_i(loads ? texture_image : color_image),
      .z_address_i(z_address), .line_valid_i(queued || load_offers),
      .line_i(loads ? load_line : queued_line), .pop_o(pop), .next_i(next), .ends_o(ends),
      .segment_o(segment)
  );
  rdp_beats u_beats (
      .clk_i, .rst_i, .starts_i(starts), .loads_i(loads), .load_hangs_i(load_hangs), .plan_i(plan),
      .done_o(done), .span_ends_o(span_ends), .ends_i(ends), .segment_i(segment), .next_o(next),
      .reading_o(reading), .writing_o(writing), .slot_o(slot), .beat_ends_o(beat_ends),
      .port_done_i(port_done), .step_o(step)
  );
  rdp_bursts u_bursts (
      .clk_i, .rst_i, .plan_i(plan), .reading_i(reading), .writing_i(writing), .slot_i(slot),
      .beat_ends_i(beat_ends), .done_o(port_done), .dirties_i(dirties), .dirty_slot_i(dirty_slot),
      .valid_o(burst_valid), .writes_o(mem_we_o), .last_o(burst_last), .of_z_o(of_z),
      .word_o(burst_word), .within_o(in_segment), .ready_i(mem_ready_i), .returns_i(mem_rvalid_i),
      .color_returns_o(color_returns), .z_returns_o(z_returns), .returned_word_o(returned_word)
  );
  rdp_back u_back (
      .clk_i, .rst_i, .plan_i(plan), .modes_i(modes), .format_i(color_image.format),
      .size_i(color_image.size), .fill_color_i(fill_color), .fog_color_i(fog_color),
      .blend_color_i(blend_color[31:8]), .z_per_x_i(z_per_x), .z_per_y_i(z_per_y),
      .prim_dz_i(prim_dz), .color_returns_i(color_returns), .z_returns_i(z_returns),
      .returned_slot_i(slot[0]), .returned_word_i(returned_word), .rdata_i(mem_rdata_i),
      .rhidden_i(mem_rhidden_i), .step_i(step), .pixel_i(pixel), .z_i(z), .copied_i(copied),
      .threshold_i(threshold), .read_o(read), .dirties_o(dirties), .dirty_slot_o(dirty_slot),
      .of_z_i(of_z), .word_i(burst_word[4:0]), .wdata_o(mem_wdata_o), .whidden_o(mem_whidden_o),
      .enables_o(enables)
  );

  assign mem_valid_o = fetch_valid || burst_valid;
  assign mem_dmem_o = fetch_valid && fetch_dmem;
  assign mem_last_o = fetching ? fetch_last : burst_last;
  assign mem_addr_o = {fetching ? fetch_word : burst_word, 3'd0};
  assign mem_wmask_o = mem_we_o ? enables & in_segment : '0;

  logic unused_host;
  assign unused_host = ^{host_addr_i[1:0], host_wdata_i[31:24]};

endmodule

`default_nettype wire
