// Turns each line into addresses, in two stages, and then cuts it into segments of 8 steps.
`default_nettype none
`include "rdp_defs.svh"

module rdp_segments (
    input  logic         clk_i, rst_i,

    input  rdp_plan_t    plan_i,
    input  rdp_image_t   image_i,
    input  logic [23:0]  z_address_i,

    input  logic         line_valid_i,
    input  rdp_line_t    line_i,
    output logic         pop_o,

    // What comes next: the command's end, a segment, or else a line with nothing to do.
    input  logic         next_i,
    output logic         ends_o,
    output rdp_segment_t segment_o
);

  logic [23:0] index_q, base, first;
  logic [20:0] line_start;
  logic [11:0] pixels_q, x;
  logic [2:0] pixel_bytes;
  logic indexed_q, index_ends_q, ready_q;

  assign pop_o = !indexed_q;
  assign x = line_i.x;
  assign line_start = 21'(line_i.y) * (21'(image_i.last_column) + 21'd1);

  // Copy mode and loads go by bytes, and so take an image's address as it is.
  assign pixel_bytes = 3'd1 << plan_i.pixel_shift;
  assign base = image_i.address &
                (plan_i.copies || plan_i.loads ? 24'hFFFFFF : 24'hFFFFFF << plan_i.pixel_shift);
  assign first = base + (index_q << plan_i.pixel_shift);

  // Going left, the cursors are just above the next segment.
  logic [23:0] cursor_q, z_cursor_q, moved, z_moved;
  logic [13:0] bytes_left_q;
  logic [6:0] most, bytes;
  logic [5:0] last_byte, extent;
  logic [2:0] last_step;
  logic [3:0] steps;
  logic last;

  assign most = 7'd8 << plan_i.step_shift;
  assign last = bytes_left_q <= 14'(most);
  assign bytes = last ? bytes_left_q[6:0] : most;
  assign last_byte = last ? bytes_left_q[5:0] - 6'd1 : 6'(most) - 6'd1;
  assign last_step = 3'(last_byte >> plan_i.step_shift);
  assign steps = 4'(last_step) + 4'd1;
  assign extent = plan_i.loads ? (6'(last_step) << plan_i.step_shift) + 6'd7 : last_byte;
  assign moved = plan_i.leftward ? cursor_q - 24'(bytes) : cursor_q + 24'(bytes);

  // Going left, this takes 2 * steps away without waiting for `steps`.
  assign z_moved = z_cursor_q + (plan_i.leftward ? ~(24'({last_step, 1'b1})) : 24'd16);

  assign segment_o = {bytes_left_q != '0, last, steps, plan_i.leftward ? moved : cursor_q, extent,
                      plan_i.leftward ? z_moved : z_cursor_q};

  always_ff @(posedge clk_i) begin
    if (!indexed_q && line_valid_i) begin
      {indexed_q, index_ends_q, pixels_q} <= {1'b1, line_i.ends, line_i.pixels};
      index_q <= 24'(line_start) + {{12{x[11]}}, x};
    end

    if (indexed_q && !ready_q) begin
      {indexed_q, ready_q, ends_o} <= {2'b01, index_ends_q};
      bytes_left_q <= 14'(pixels_q) << plan_i.pixel_shift;
      cursor_q <= first + (!plan_i.leftward ? '0 : plan_i.copies ? 24'd1 : 24'(pixel_bytes));
      z_cursor_q <= {z_address_i[23:1] + index_q[22:0] + 23'(plan_i.leftward), 1'b0};
    end else if (next_i) begin
      {cursor_q, z_cursor_q} <= {moved, z_moved};
      bytes_left_q <= bytes_left_q - 14'(most);
      ready_q <= !last && !ends_o;
    end

    if (rst_i) {indexed_q, ready_q} <= '0;
  end

  // The schedule never waits: whatever comes next must be ready.
  always_ff @(posedge clk_i) if (!rst_i && next_i) assert (ready_q);

  logic unused_fields;
  assign unused_fields = ^{plan_i, image_i, z_address_i[0]};

endmodule

`default_nettype wire
