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

  logic [3:0] dirty_q, wanted, sent_q, pending, count_q, last_count, returned_q;
  logic [4:0] outstanding_q;
  logic [1:0] written_slot, burst;
  logic dirty, begun_q, color_returned_q, moves, returns;

  assign written_slot = {slot_i[1] ^ slot_i[0], !slot_i[0]};  // three behind, modulo 4
  assign dirty = writing_i.valid && dirty_q[written_slot];

  // The first burst is in the lowest bit.
  assign wanted = {reading_i.valid && plan_i.reads_z, reading_i.valid && plan_i.reads_color,
                   dirty && plan_i.writes_z, dirty};
  assign pending = wanted & ~sent_q;
  assign writes_o = pending[0] || pending[1];
  assign of_z_o = !pending[0] && (pending[1] || (!pending[2] && pending[3]));
  assign burst = {!writes_o, of_z_o};
  assign valid_o = pending != '0 && (begun_q || !dirty || !plan_i.blends || plan_i.two_cycle);
  assign moves = valid_o && ready_i;
  assign done_o = pending == '0 && outstanding_q == '0;

  // Which burst is next is known late, so all four are worked out.
  logic [127:0] bursts;
  logic [20:0] first_word;

  for (genvar i = 0; i < 4; i++) begin : g_burst
    logic [23:0] address, z_address, lowest;
    logic [7:0] bytes;
    logic [6:0] highest;  // from the first word's start
    logic [5:0] extent;
    logic [3:0] steps;
    logic [1:0] unused_flags;
    logic last;

    assign {unused_flags, steps, address, extent, z_address} = i < 2 ? writing_i : reading_i;
    assign lowest = i % 2 == 1 ? z_address : address;
    assign highest = 7'(lowest[2:0]) + (i % 2 == 1 ? 7'({steps, 1'b0}) - 7'd1 : 7'(extent));
    assign last = count_q == highest[6:3];
    assign bytes = (count_q == '0 ? 8'hFF >> lowest[2:0] : 8'hFF) &
                   (last ? 8'hFF << ~highest[2:0] : 8'hFF);
    assign bursts[32*i+:32] = 32'({lowest[23:3], last, bytes});
  end

  assign {first_word, last_o, within_o} = bursts[{burst, 5'd0}+:30];
  assign word_o = first_word + 21'(count_q);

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
    if (moves && last_o) sent_q <= sent_q | 4'd1 << burst;

    if (returns) returned_q <= returned_q + 4'd1;
    if (color_returns_o && returned_q == last_count) {color_returned_q, returned_q} <= 5'b10000;

    dirty_q <= (dirty_q & ~(4'(beat_ends_i) << written_slot)) | (4'(dirties_i) << dirty_slot_i);

    if (beat_ends_i || rst_i) {begun_q, sent_q, returned_q, color_returned_q} <= '0;
    if (rst_i) {dirty_q, count_q, outstanding_q} <= '0;
  end

  logic unused_fields;
  assign unused_fields = ^plan_i;

endmodule

`default_nettype wire
