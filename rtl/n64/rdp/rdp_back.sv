// The back end: the span buffers, and the eight stages between them. It never stalls. A step reads
// its memory in the cycle that the schedule gives it, and lands in a write buffer 8 cycles later.
`default_nettype none
`include "rdp_defs.svh"

module rdp_back (
    input  logic        clk_i, rst_i,

    input  rdp_plan_t   plan_i,
    input  rdp_modes_t  modes_i,
    input  logic [2:0]  format_i,
    input  logic [1:0]  size_i,
    input  logic [31:0] fill_color_i, fog_color_i,
    input  logic [23:0] blend_color_i,
    input  logic [15:0] z_per_x_i, z_per_y_i, prim_dz_i,

    input  logic        color_returns_i, z_returns_i, returned_slot_i,
    input  logic [3:0]  returned_word_i,
    input  logic [63:0] rdata_i,
    input  logic [7:0]  rhidden_i,

    input  rdp_step_t   step_i,
    input  rdp_pixel_t  pixel_i,
    input  logic [17:0] z_i,
    input  logic [63:0] copied_i,
    input  logic [7:0]  threshold_i,
    output logic [63:0] read_o,  // the step's bytes, for a load

    output logic        dirties_o,
    output logic [1:0]  dirty_slot_o,
    input  logic        of_z_i,
    input  logic [4:0]  word_i,
    output logic [63:0] wdata_o,
    output logic [7:0]  whidden_o, enables_o
);

  logic [63:0] z_read;
  logic [1:0] color_hidden, z_hidden;

  rdp_read_buffer u_color_read (
      .clk_i, .returns_i(color_returns_i), .returned_slot_i, .returned_word_i, .data_i(rdata_i),
      .hidden_i(rhidden_i), .slot_i(1'(step_i.slot)), .address_i(7'(step_i.address)),
      .data_o(read_o), .hidden_o(color_hidden)
  );
  rdp_read_buffer u_z_read (
      .clk_i, .returns_i(z_returns_i), .returned_slot_i, .returned_word_i, .data_i(rdata_i),
      .hidden_i(rhidden_i), .slot_i(1'(step_i.slot)), .address_i(7'(step_i.z_address & ~8'd1)),
      .data_o(z_read), .hidden_o(z_hidden)
  );

  // Stages 1 and 2: read and unpack.
  rdp_pixel_t pixel_q;
  logic [8:1] valid_q;
  logic [31:0] read_q;
  logic [26:0] unpacked;
  logic [23:0] memory_q;
  logic [17:0] z_q, stored_z_q;
  logic [2:0] memory_coverage_q;
  logic [1:0] hidden_q;
  logic rgba16;

  assign rgba16 = size_i == SIZE_16 && format_i == FORMAT_RGBA;
  assign unpacked =
      !plan_i.reads_color || size_i == SIZE_4 ? 27'd7 :
      size_i == SIZE_32 ? read_q[31:5] :
      rgba16 ? {read_q[31:27], 3'd0, read_q[26:22], 3'd0, read_q[21:17], 3'd0,
                read_q[16], hidden_q} :
      {{3{read_q[31:24]}}, size_i == SIZE_8 ? 3'd7 : read_q[23:21]};

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[7:1], step_i.valid && plan_i.blends};
    pixel_q <= pixel_i;
    {z_q, stored_z_q} <= {z_i, z_read[63:48], z_hidden};
    {read_q, hidden_q} <= {read_o[63:32], color_hidden};
    if (valid_q[1]) {memory_q, memory_coverage_q} <= unpacked | {24'd0, {3{!modes_i.image_read}}};
    if (rst_i) {valid_q, memory_q, memory_coverage_q} <= '0;
  end

  logic [23:0] color;
  logic [13:0] early_compressed, compressed;
  logic [3:0] dz, memory_dz;
  logic [2:0] early_coverage, coverage;
  logic early_writes, writes, blends, overflows;

  rdp_depth u_depth (
      .clk_i, .rst_i, .modes_i, .z_per_x_i, .z_per_y_i, .prim_dz_i, .dz_exponent_o(dz),
      .valid_i(valid_q[1]), .z_i(z_q), .stored_i(stored_z_q), .coverage_i(pixel_q.coverage),
      .sampled_i(pixel_q.sampled), .passes_alpha_i(pixel_q.passes_alpha), .memory_dz_o(memory_dz),
      .memory_coverage_i(memory_coverage_q), .writes_o(early_writes), .blends_o(blends),
      .overflows_o(overflows), .new_coverage_o(early_coverage), .compressed_o(early_compressed)
  );

  rdp_blender u_blender (
      .clk_i, .modes_i, .blend_color_i, .fog_color_i, .dz_i(dz), .pixel_i(pixel_q),
      .memory_i(memory_q), .memory_coverage_i(memory_coverage_q), .memory_dz_i(memory_dz),
      .blends_i(blends), .overflows_i(overflows), .color_o(color)
  );

  // Stage 8: pack.
  logic [31:0] packed_q;
  logic [13:0] compressed_q;
  logic [9:0] pixel_place, place_q;  // the slot and the address
  logic [7:0] z_address, z_address_q;
  logic [1:0] new_hidden_q;
  logic writes_q;

  rdp_delay #(.Bits(18), .Stages(3)) u_verdict (
      .clk_i, .rst_i, .advance_i(1'b1), .data_i({early_writes, early_coverage, early_compressed}),
      .data_o({writes, coverage, compressed})
  );
  rdp_delay #(.Bits(18), .Stages(7)) u_place (
      .clk_i, .rst_i, .advance_i(1'b1), .data_i({step_i.slot, step_i.address, step_i.z_address}),
      .data_o({pixel_place, z_address})
  );

  always_ff @(posedge clk_i) begin
    packed_q <= size_i == SIZE_4 ? '0 : {color, coverage, 5'd0};
    if (rgba16) packed_q[31:16] <= {color[23:19], color[15:11], color[7:3], coverage[2]};
    else if (size_i == SIZE_16) packed_q[23:16] <= {coverage, 5'd0};
    else if (size_i == SIZE_8 && pixel_place[0]) packed_q[31:24] <= color[15:8];
    {writes_q, new_hidden_q, compressed_q, z_address_q} <=
        {writes, coverage[1:0], compressed, z_address};
    place_q <= plan_i.blends ? pixel_place : {step_i.slot, step_i.address};
  end

  logic [63:0] block_data, color_data, z_data;
  logic [7:0] block_occupies, block_enables, occupies, enables;
  logic [7:0] color_whidden, z_whidden, color_enables, z_enables;

  rdp_block u_block (
      .clk_i, .plan_i, .size_i, .alpha_compare_i(modes_i.alpha_compare),
      .noise_threshold_i(modes_i.noise_threshold), .fill_color_i, .step_i, .copied_i, .threshold_i,
      .occupies_o(block_occupies), .enables_o(block_enables), .data_o(block_data)
  );

  assign occupies = valid_q[8] ? ~(8'hFF >> (3'd1 << plan_i.pixel_shift)) : block_occupies;
  assign enables = valid_q[8] ? {8{writes_q}} : block_enables;
  assign dirties_o = (occupies & enables) != '0;
  assign dirty_slot_o = place_q[9:8];

  rdp_write_buffer u_color_write (
      .clk_i, .address_i(place_q[7:0]), .occupies_i(occupies), .enables_i(enables),
      .data_i({valid_q[8] ? packed_q : block_data[63:32], block_data[31:0]}),
      .own_hidden_i(valid_q[8] && rgba16), .hidden_i(new_hidden_q), .word_i, .data_o(color_data),
      .hidden_o(color_whidden), .enables_o(color_enables)
  );
  rdp_write_buffer u_z_write (
      .clk_i, .address_i(z_address_q & ~8'd1), .occupies_i({{2{valid_q[8]}}, 6'd0}),
      .enables_i({8{writes_q}}), .data_i({4{compressed_q, dz[3:2]}}), .own_hidden_i(1'b1),
      .hidden_i(dz[1:0]), .word_i, .data_o(z_data), .hidden_o(z_whidden), .enables_o(z_enables)
  );

  assign wdata_o = of_z_i ? z_data : color_data;
  assign {whidden_o, enables_o} = of_z_i ? {z_whidden, z_enables} : {color_whidden, color_enables};

  logic unused_bits;
  assign unused_bits = ^{z_read[47:0], read_q[4:0]};

endmodule

`default_nettype wire
