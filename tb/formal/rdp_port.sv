// The RDP's memory port, for any commands, any host and any delays of memory. Fetching, commands,
// settings, segments, beats, bursts and the back end's timing are the RTL's. What works out lines
// and pixels is cut away, and may give anything in any cycle.
`default_nettype none
`include "rdp_defs.svh"

module rdp_port #(parameter int Induction = 1) (
    input logic        clk, rst, host_we, ready, rvalid,
    input logic [4:0]  host_addr,
    input logic [31:0] host_wdata,
    input logic [63:0] rdata
);
  `include "proof.svh"

  localparam int MostWords = 16;

  logic [23:0] addr;
  logic valid, we, last, dmem;

  rdp dut (
      .clk_i(clk), .rst_i(rst), .host_addr_i(host_addr), .host_we_i(host_we),
      .host_wdata_i(host_wdata), .skipped_i(24'd0), .mem_valid_o(valid), .mem_we_o(we),
      .mem_last_o(last), .mem_dmem_o(dmem), .mem_addr_o(addr), .mem_ready_i(ready),
      .mem_rvalid_i(rvalid), .mem_rdata_i(rdata), .mem_rhidden_i(8'd0)
  );

  // Where read data can go.
  `PEEK(1, to_color, \dut.u_back.color_returns_i )
  `PEEK(1, to_z, \dut.u_back.z_returns_i )
  `PEEK(5, filled, \dut.u_fetch.filled_q )

  logic [23:0] addr_q;
  logic [4:0] words_q, owed_q, filled_q;  // taken of this burst; read, and not yet back
  logic we_q, last_q, dmem_q, refused_q, continues_q, for_fifo_q, moves;

  assign moves = valid && ready;

  always_comb assume (!rvalid || owed_q != 0);

  always_ff @(posedge clk) begin
    {addr_q, we_q, last_q, dmem_q, filled_q} <= {addr, we, last, dmem, filled};
    {refused_q, continues_q} <= {valid && !ready, moves && !last};
    for_fifo_q <= rvalid && !to_color && !to_z;
    if (moves) words_q <= last ? '0 : words_q + 5'd1;
    owed_q <= owed_q + 5'(moves && !we) - 5'(rvalid);
    if (rst) {refused_q, continues_q, for_fifo_q, words_q, owed_q} <= '0;
  end

  `RULE(held, !refused_q || (valid && {addr, we, last, dmem} == {addr_q, we_q, last_q, dmem_q}))
  `RULE(burst, !continues_q || (valid && {addr, we, dmem} == {addr_q + 24'd8, we_q, dmem_q}))
  `RULE(ends, words_q < MostWords && !(valid && (addr[2:0] != 0 || (dmem && we))))
  `RULE(stored, 2'(to_color) + 2'(to_z) <= 2'(rvalid) &&
                (!for_fifo_q || (filled == filled_q + 5'd1 && filled <= MostWords)))

  `COVER(fetch_waits, refused_q && moves && dmem && words_q == 1)
  `COVER(fetch_stored, for_fifo_q)
  `DEEP_COVER(longest, moves && words_q == MostWords - 1)
  `DEEP_COVER(write_waits, refused_q && moves && we && last && words_q != 0)
  `DEEP_COVER(color_stored, to_color && valid && !ready)
  `DEEP_COVER(z_stored, to_z)

  // ---- Lemmas: who has the port ----

  `PEEK(1, fetching, \dut.fetching )
  `PEEK(5, asked, \dut.u_fetch.words_q )
  `PEEK(5, unsent, \dut.u_fetch.unsent_q )
  `PEEK(1, starts, \dut.starts )
  `PEEK(1, draws, \dut.draws )
  `PEEK(1, loads, \dut.loads )
  `PEEK(6, waits, \dut.u_beats.wait_q )
  `PEEK(1, in_span, \dut.u_beats.in_span_q )

  `LEMMA(command, 2'(starts) + 2'(waits != 0) + 2'(in_span) <= 2'(draws || loads) &&
                  !(fetching && (draws || loads)))
  `LEMMA(fetch, !fetching ? unsent == 0 :
         asked <= MostWords && filled < asked && 7'(filled) + 7'(owed_q) + 7'(unsent) == 7'(asked) &&
         words_q == (unsent == 0 ? '0 : asked - unsent))

  // ---- A span's segments, and their steps ----

  `PEEK(15, plan_bits, \dut.plan )
  `PEEK(60, next_bits, \dut.segment )
  `PEEK(60, reading_bits, \dut.reading )
  `PEEK(60, drawing_bits, \dut.u_beats.drawing_q )
  `PEEK(60, draining_bits, \dut.u_beats.draining_q )
  `PEEK(60, writing_bits, \dut.writing )
  `PEEK(1, next_ready, \dut.u_segments.ready_q )
  `PEEK(1, next_ends, \dut.ends )
  `PEEK(5, cycles_left, \dut.u_beats.cycles_left_q )
  `PEEK(4, steps_left, \dut.u_beats.steps_left_q )
  `PEEK(1, second_cycle, \dut.u_beats.second_cycle_q )

  rdp_plan_t plan;
  rdp_segment_t next, reading, drawing, draining, writing;
  logic [3:0] valids, lasts;  // from the newest, in bit 0

  assign {plan, next, reading} = {plan_bits, next_bits, reading_bits};
  assign {drawing, draining, writing} = {drawing_bits, draining_bits, writing_bits};
  assign valids = {writing.valid, draining.valid, drawing.valid, reading.valid};
  assign lasts = {writing.last, draining.last, drawing.last, reading.last};

  // Behind a last segment there is none, and behind any other there is one.
  `LEMMA(order, (valids[3:1] & ~lasts[3:1] & ~valids[2:0]) == '0 &&
                (valids & lasts & {|valids[2:0], |valids[1:0], valids[0], 1'b0}) == '0)
  `LEMMA(plan, !plan.blends || !(plan.loads || plan.fills || plan.copies))
  `LEMMA(span, in_span == (valids != '0) && (!plan.loads || valids[3:2] == '0))
  `LEMMA(goes_on, !reading.valid || reading.last ||
                  (reading.steps == 8 && next_ready && next.valid && !next_ends))
  `LEMMA(sizes, (!reading.valid || reading.steps - 4'd1 < 8) &&
                (!drawing.valid || drawing.steps - 4'd1 < 8) &&
                (!draining.valid || draining.steps - 4'd1 < 8) &&
                (!writing.valid || writing.steps - 4'd1 < 8))
  `LEMMA(steps, steps_left == 0 || (drawing.valid && steps_left <= 8 &&
         cycles_left >= (steps_left << plan.two_cycle) + second_cycle +
                        (drawing.last && !plan.loads ? 8 : 0)))

  // ---- Each pixel lands before the beat that writes its segment ----

  `PEEK(2, slot, \dut.slot )
  `PEEK(8, stages, \dut.u_back.valid_q )
  `PEEK(5, newest, \dut.u_back.u_place.newest_q )
  `PEEK(10, seventh, \dut.u_back.pixel_place )
  `PEEK(10, eighth, \dut.u_back.place_q )

  (* hierconn, mem2reg *) wire [17:0] \dut.u_back.u_place.ring_q [32];
  logic [63:0] ring;  // the slots in that delay line
  logic [7:0] in_time;

  for (genvar i = 0; i < 32; i++) assign ring[2*i+:2] = \dut.u_back.u_place.ring_q [i][17:16];

  for (genvar i = 1; i <= 8; i++) begin : g_stage
    logic [1:0] behind;

    assign behind = slot - (i == 8 ? eighth[9:8] : i == 7 ? seventh[9:8] : ring[2*5'(newest-5'(i))+:2]);
    assign in_time[i-1] = plan.blends && drawing.valid && (behind == 1 || behind == 2) &&
                          (i == 8 || cycles_left > 8 - i || (behind == 1 && !drawing.last));
  end

  `LEMMA(lands, (stages & ~in_time) == '0)

  // ---- A beat's bursts ----

  `PEEK(4, sent, \dut.u_bursts.sent_q )
  `PEEK(4, wanted, \dut.u_bursts.wanted )
  `PEEK(4, count, \dut.u_bursts.count_q )
  `PEEK(5, outstanding, \dut.u_bursts.outstanding_q )
  `PEEK(1, burst_valid, \dut.burst_valid )
  `PEEK(1, of_z, \dut.of_z )

  function automatic logic [4:0] words(input logic [2:0] offset, input logic [5:0] extent);
    words = 5'((7'(offset) + 7'(extent)) >> 3) + 5'd1;
  endfunction

  rdp_segment_t moving;
  logic [4:0] color_words, z_words, burst_words;

  assign moving = we ? writing : reading;
  assign color_words = words(3'(moving.address), moving.extent);
  assign z_words = words(3'(moving.z_address), 6'({moving.steps, 1'b0}) - 6'd1);
  assign burst_words = of_z ? z_words : color_words;

  `LEMMA(count, (count == 0 || (burst_valid && count < burst_words)) && (fetching || words_q == count))
  `LEMMA(owed, (sent & ~wanted) == '0 && (in_span || outstanding == 0) &&
               (fetching || owed_q == outstanding) &&
               outstanding <= (sent[2] ? 9 : 0) + (sent[3] ? 3 : 0) + (we ? 0 : count))

endmodule
