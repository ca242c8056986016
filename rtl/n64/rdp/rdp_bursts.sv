// The memory port's side of a beat: up to four bursts, and the words that come back.
`default_nettype none
`include "rdp_defs.svh"

module rdp_bursts (
    input  logic         clk_i, rst_i,

    input  rdp_plan_t    plan_i,
    input  rdp_segment_t reading_i, writing_i,
    input  logic [1:0]   slot_i,
    input  logic         beat_ends_i,
    output logic         done_o,

    // The back end has a byte to write in this segment.
    input  logic         dirties_i,
    input  logic [1:0]   dirty_slot_i,

    output logic         valid_o, writes_o, last_o, of_z_o,
    output logic [20:0]  word_o,
    output logic [7:0]   within_o,  // the bytes of the word that are the segment's
    input  logic         ready_i, returns_i,

    output logic         color_returns_o, z_returns_o,
    output logic [3:0]   returned_word_o
);

  logic [3:0] dirty_q, wanted, sent_q, pending, burst, count_q, last_count, returned_q;
  logic [4:0] outstanding_q;
  logic [1:0] written_slot;
  logic dirty, begun_q, color_returned_q, moves, returns;

  assign written_slot = slot_i - 2'd3;
  assign dirty = writing_i.valid && dirty_q[written_slot];

  // The first burst is in the lowest bit.
  assign wanted = {reading_i.valid && plan_i.reads_z, reading_i.valid && plan_i.reads_color,
                   dirty && plan_i.writes_z, dirty};
  assign pending = wanted & ~sent_q;
  assign burst = pending & -pending;
  assign writes_o = burst[0] || burst[1];
  assign of_z_o = burst[1] || burst[3];
  assign valid_o = pending != '0 && (begun_q || !dirty || !plan_i.blends || plan_i.two_cycle);
  assign moves = valid_o && ready_i;
  assign done_o = pending == '0 && outstanding_q == '0;

  rdp_segment_t segment;
  logic [23:0] lowest;
  logic [6:0] highest;  // from the first word's start

  assign segment = writes_o ? writing_i : reading_i;
  assign lowest = of_z_o ? segment.z_address : segment.address;
  assign highest = 7'(lowest[2:0]) +
                   (of_z_o ? 7'({segment.steps, 1'b0}) - 7'd1 : 7'(segment.extent));
  assign word_o = lowest[23:3] + 21'(count_q);
  assign last_o = count_q == highest[6:3];
  assign within_o = (count_q == '0 ? 8'hFF >> lowest[2:0] : 8'hFF) &
                    (last_o ? 8'hFF << ~highest[2:0] : 8'hFF);

  assign returns = returns_i && outstanding_q != '0;
  assign color_returns_o = returns && plan_i.reads_color && !color_returned_q;
  assign z_returns_o = returns && !color_returns_o;
  assign last_count = 4'((7'(3'(reading_i.address)) + 7'(reading_i.extent)) >> 3);
  assign returned_word_o = returned_q +
      4'((color_returns_o ? reading_i.address : reading_i.z_address) >> 3);

  always_ff @(posedge clk_i) begin
    begun_q <= 1'b1;
    outstanding_q <= outstanding_q + 5'(moves && !writes_o) - 5'(returns);
    if (moves) count_q <= last_o ? '0 : count_q + 4'd1;
    if (moves && last_o) sent_q <= sent_q | burst;

    if (returns) returned_q <= returned_q + 4'd1;
    if (color_returns_o && returned_q == last_count) {color_returned_q, returned_q} <= 5'b10000;

    dirty_q <= (dirty_q & ~(4'(beat_ends_i) << written_slot)) | (4'(dirties_i) << dirty_slot_i);

    if (beat_ends_i || rst_i) {begun_q, sent_q, returned_q, color_returned_q} <= '0;
    if (rst_i) {dirty_q, count_q, outstanding_q} <= '0;
  end

  logic unused_fields;
  assign unused_fields = ^{plan_i, segment};

endmodule

`default_nettype wire
