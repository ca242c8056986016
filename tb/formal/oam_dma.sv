// OAM DMA in the whole 2A03 or 2A07, running any program: when it halts the CPU, what it copies,
// and for how long. Which cycles are puts, and which are the DMC's, is read from inside.
`default_nettype none

module oam_dma #(parameter int Induction = 1) (
    input logic       clk, rst, soft_rst, ce, nmi, irq,
    input logic [7:0] din
);
  `include "proof.svh"

  (* anyconst *) logic pal;
  logic [15:0] addr;
  logic [7:0] dout, data;
  logic we;

  rp2a03 dut (
      .clk_i(clk), .rst_i(rst), .soft_rst_i(soft_rst), .ce_i(ce), .pal_i(pal), .nmi_i(nmi),
      .irq_i(irq), .din_i(din), .addr_o(addr), .dout_o(dout), .we_o(we), .data_o(data)
  );

  // The board shows a written byte on the data bus.
  always_comb if (we) assume (din == dout);

  `PEEK(1, cycle_ends, \dut.run )
  `PEEK(1, put, \dut.put )
  `PEEK(1, dmc_fetches, \dut.fetch )
  `PEEK(1, dmc_asks, \dut.u_dma.dmc_asks )
  `PEEK(1, cpu_writes, \dut.u_cpu.we_o )
  `PEEK(1, cpu_fetches, \dut.u_cpu.sync_o )
  `PEEK(1, cpu_ready, \dut.u_cpu.rdy_i )

  logic [15:0] last_addr_q;
  logic [9:0] length_q, stolen_q, expected, left;  // the halted cycles; the gets that the DMC took
  logic [7:0] page_q, copied_q, last_data_q;
  logic asked_q, running_q, aligns_q, can_halt, halted, copies, ends;

  assign can_halt = !cpu_writes && (cpu_fetches || !pal);
  assign halted = !cpu_ready && !cpu_writes;
  assign copies = running_q && we;
  assign ends = copies && copied_q == 255;
  assign expected = 10'd513 + 10'(aligns_q) + 10'd2 * stolen_q;
  assign left = expected - length_q;

  always_ff @(posedge clk) begin
    if (cycle_ends) begin
      {last_addr_q, last_data_q} <= {addr, data};
      length_q <= length_q + 10'd1;
      stolen_q <= stolen_q + 10'(dmc_fetches);
      copied_q <= copied_q + 8'(copies);
      if (we && addr == 16'h4014) {asked_q, page_q} <= {1'b1, dout};
      if (asked_q && halted) begin
        {asked_q, running_q, aligns_q} <= {2'b01, !put};
        {length_q, stolen_q} <= {10'd1, 10'd0};
      end
      if (ends) running_q <= 1'b0;
    end
    if (rst || soft_rst) {asked_q, running_q, copied_q} <= '0;
  end

  `RULE(halts, dmc_asks || halted == (running_q || (asked_q && can_halt)))
  `RULE(copies, !copies || (put && addr == 16'h2004 && dout == last_data_q &&
                            last_addr_q == {page_q, copied_q}))
  `RULE(length, !running_q || (halted && left != 0 && ends == (left == 1)))

  `COVER(first_byte, copies)
  `DEEP_COVER(cycles_513, ends && length_q + 1 == 513 && !pal)
  `DEEP_COVER(cycles_514, ends && length_q + 1 == 514 && pal)
  `DEEP_COVER(dmc_takes_a_get, running_q && dmc_fetches)
  `DEEP_COVER(cycles_516, ends && length_q + 1 == 516 && stolen_q == 1)

  `PEEK(2, oam_state, \dut.u_dma.oam_q )
  `PEEK(2, dmc_state, \dut.u_dma.dmc_q )
  `PEEK(3, reset_cycles, \dut.reset_cycles_q )
  `PEEK(8, page, \dut.u_dma.page_q )
  `PEEK(8, index, \dut.u_dma.index_q )

  localparam logic [1:0] Halting = 2'd1, Get = 2'd2, Put = 2'd3;

  `LEMMA(state, asked_q == (oam_state == Halting) && running_q == (oam_state >= Get))
  `LEMMA(address, index == copied_q && (running_q || index == 0) && (oam_state == 0 || page == page_q))
  `LEMMA(held, !(running_q || dmc_state != 0) || can_halt)
  `LEMMA(reset, reset_cycles == 7 || {oam_state, dmc_state} == '0)
  `LEMMA(left, !running_q ||
         left == 10'd512 - 10'd2 * copied_q + (oam_state == Put ? -10'd1 : 10'(put)))

endmodule
