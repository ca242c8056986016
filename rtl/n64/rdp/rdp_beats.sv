// The schedule of a primitive or a load: set-up, lines, and the beats of a span. With each beat, a
// segment moves one place along: it is read, drawn, left to drain, and written.
`default_nettype none
`include "rdp_defs.svh"

module rdp_beats (
    input  logic         clk_i, rst_i,

    input  logic         starts_i, loads_i, load_hangs_i,
    input  rdp_plan_t    plan_i,
    output logic         done_o, span_ends_o,

    input  logic         ends_i,
    input  rdp_segment_t segment_i,
    output logic         next_o,

    // The memory port's side. `slot_o` is the number of the segment that is read.
    output rdp_segment_t reading_o, writing_o,
    output logic [1:0]   slot_o,
    output logic         beat_ends_o,
    input  logic         port_done_i,

    output rdp_step_t    step_o
);

  localparam logic [5:0] PrimitiveCycles = 6'd40, LoadCycles = 6'd4, EmptyLineCycles = 6'd4;
  localparam logic [4:0] DrainCycles = 5'd8;

  rdp_segment_t drawing_q, draining_q;
  logic [5:0] wait_q;  // a hang is neither waiting nor in a span
  logic [4:0] cycles_left_q, cycles;
  logic [3:0] steps_left_q;
  logic [7:0] address_q, z_address_q, step_bytes, lowest, z_lowest;
  logic [2:0] step_extent;
  logic in_span_q, second_cycle_q, line_ends, opens, continues, steps;

  assign beat_ends_o = in_span_q && cycles_left_q <= 5'd1 && port_done_i;
  assign span_ends_o = beat_ends_o && (plan_i.loads ? drawing_q.valid && drawing_q.last
                                                    : writing_o.valid && writing_o.last);
  assign line_ends = wait_q == 6'd1 || span_ends_o;
  assign done_o = line_ends && ends_i;
  assign opens = line_ends && !ends_i && segment_i.valid && !plan_i.hangs_at_span;
  assign continues = beat_ends_o && reading_o.valid && !reading_o.last;
  assign next_o = line_ends || continues;

  assign cycles = ((5'(reading_o.steps) + 5'(plan_i.reads_z)) << plan_i.two_cycle) +
                  (reading_o.last && !plan_i.loads ? DrainCycles : '0);
  assign steps = steps_left_q != '0 && !second_cycle_q;
  assign step_bytes = 8'd1 << plan_i.step_shift;
  assign {lowest, z_lowest} = {8'(reading_o.address), 8'(reading_o.z_address)};

  // Only the last step of a fill or a copy can be short.
  assign step_extent = steps_left_q == 4'd1 ? 3'(drawing_q.extent) : 3'd7;
  assign step_o = {steps, slot_o - 2'd1, address_q, z_address_q, step_extent};

  always_ff @(posedge clk_i) begin
    if (wait_q != '0) wait_q <= wait_q - 6'd1;
    if (starts_i && !loads_i) wait_q <= PrimitiveCycles - 6'd1;
    if (starts_i && loads_i && !load_hangs_i) wait_q <= LoadCycles - 6'd1;
    if (line_ends && !ends_i && !segment_i.valid) wait_q <= EmptyLineCycles;
    if (line_ends) in_span_q <= opens;

    if (cycles_left_q != '0) cycles_left_q <= cycles_left_q - 5'd1;
    second_cycle_q <= steps && plan_i.two_cycle;
    if (steps) begin
      steps_left_q <= steps_left_q - 4'd1;
      address_q <= plan_i.leftward ? address_q - step_bytes : address_q + step_bytes;
      z_address_q <= plan_i.leftward ? z_address_q - 8'd2 : z_address_q + 8'd2;
    end

    if (beat_ends_o) begin
      drawing_q <= reading_o;
      draining_q <= drawing_q;
      writing_o <= draining_q;
      reading_o.valid <= 1'b0;
      if (plan_i.loads) draining_q.valid <= 1'b0;
      slot_o <= slot_o + 2'd1;
      if (reading_o.valid) {cycles_left_q, steps_left_q} <= {cycles, reading_o.steps};
      address_q <= plan_i.leftward ? lowest + 8'(reading_o.extent) + 8'd1 - step_bytes : lowest;
      z_address_q <= plan_i.leftward ? z_lowest + 8'({reading_o.steps, 1'b0}) - 8'd2 : z_lowest;
    end
    if (opens || continues) reading_o <= segment_i;

    if (rst_i) begin
      {wait_q, in_span_q, cycles_left_q, steps_left_q, slot_o} <= '0;
      reading_o.valid <= 1'b0;
      drawing_q.valid <= 1'b0;
      draining_q.valid <= 1'b0;
      writing_o.valid <= 1'b0;
    end
  end

  logic unused_plan;
  assign unused_plan = ^plan_i;

endmodule

`default_nettype wire
