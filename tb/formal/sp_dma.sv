// SP DMA stays in the bank that its transfer names, whatever the host and the core write meanwhile.
// The pipeline and the two memories are cut away, so the core may do anything in any cycle.
`default_nettype none
`include "rsp_defs.svh"

module sp_dma #(parameter int Induction = 1) (
    input logic        clk, rst, host_we, host_rd,
    input logic [19:0] host_addr,
    input logic [31:0] host_wdata,
    input logic [63:0] rdram_din
);
  `include "proof.svh"

  logic [63:0] rdram_dout;
  logic host_ready, rdram_rd, rdram_wr;

  rsp dut (
      .clk_i(clk), .rst_i(rst), .host_addr_i(host_addr), .host_we_i(host_we), .host_rd_i(host_rd),
      .host_wdata_i(host_wdata), .host_ready_o(host_ready), .dp_rdata_i(32'd0), .xbus_rd_i(1'b0),
      .xbus_addr_i(12'd0), .rdram_rd_o(rdram_rd), .rdram_wr_o(rdram_wr), .rdram_din_i(rdram_din),
      .rdram_dout_o(rdram_dout)
  );

  // The registers' port, and each bank's.
  `PEEK(37, access_bits, \dut.access )
  `PEEK(1, dmem_enable, \dut.dmem_enable )
  `PEEK(1, imem_enable, \dut.imem_enable )
  `PEEK(9, dmem_addr, \dut.dmem_addr )
  `PEEK(9, imem_addr, \dut.imem_addr )
  `PEEK(2, dmem_write, \dut.dmem_write )
  `PEEK(2, imem_write, \dut.imem_write )
  `PEEK(64, dmem_rdata, \dut.dmem_rdata )
  `PEEK(64, imem_rdata, \dut.imem_rdata )

  rsp_access_t access;
  logic [1:0] hosted, touched;  // IMEM, DMEM
  logic moves, sets_length;

  assign access = access_bits;
  assign hosted = 2'((host_we || host_rd) && host_ready && host_addr < 20'h40000) << host_addr[12];
  assign touched = {imem_enable, dmem_enable} & ~hosted;
  assign moves = touched != '0;
  assign sets_length = access.write && (access.index == SP_DMA_RDLEN || access.index == SP_DMA_WRLEN);

  // The transfers, as docs/rsp.md has them. An order is the direction, the count and the length.
  logic [17:0] order, next_order_q;
  logic [8:0] next_offset_q, offset_q, row_q, left_q;
  logic [7:0] rows_q;
  logic [3:0] tail_q;
  logic next_imem_q, imem_q, outward_q, waiting_q, moving_q, sent_q, free, starts;

  assign order = {access.index == SP_DMA_WRLEN, access.data[19:3]};
  assign free = !moving_q && tail_q <= 1;
  assign starts = free && (waiting_q || sets_length);

  always_ff @(posedge clk) begin
    if (access.write && access.index == SP_DMA_SPADDR) {next_imem_q, next_offset_q} <= access.data[12:3];
    if (sets_length) next_order_q <= order;
    waiting_q <= 2'(waiting_q) + 2'(sets_length) > 2'(starts);
    sent_q <= moves && outward_q;
    if (tail_q != 0) tail_q <= tail_q - 4'd1;
    if (moves) begin
      {offset_q, left_q} <= {offset_q + 9'd1, left_q - 9'd1};
      if (left_q == 0 && rows_q != 0) {left_q, rows_q} <= {row_q, rows_q - 8'd1};
      if (left_q == 0 && rows_q == 0) {moving_q, tail_q} <= {1'b0, 4'd8};
    end
    if (starts) begin
      {moving_q, imem_q, offset_q} <= {1'b1, next_imem_q, next_offset_q};
      {outward_q, rows_q, left_q} <= waiting_q ? next_order_q : order;
      row_q <= waiting_q ? next_order_q[8:0] : order[8:0];
    end
    if (rst) {next_imem_q, next_offset_q, waiting_q, moving_q, sent_q, tail_q} <= '0;
  end

  `RULE(bank, !moves || (moving_q && touched == 2'b01 << imem_q))
  `RULE(offset, !moves || ((imem_q ? imem_addr : dmem_addr) == offset_q &&
                           (imem_q ? imem_write : dmem_write) == {2{!outward_q}}))
  `RULE(rdram, rdram_rd == (moves && !outward_q) && rdram_wr == sent_q &&
               (!sent_q || rdram_dout == (imem_q ? imem_rdata : dmem_rdata)))

  `COVER(wraps_dmem, moves && !imem_q && offset_q == 0 && left_q != row_q && !outward_q)
  `COVER(wraps_imem, moves && imem_q && offset_q == 0 && left_q != row_q && outward_q)
  `COVER(other_bank_waits, moves && waiting_q && next_imem_q != imem_q && hosted != '0)
  `DEEP_COVER(changes_bank, starts && waiting_q && next_imem_q != imem_q)

  `PEEK(10, next_sp, \dut.u_dma.next_sp_q )
  `PEEK(26, next_shape, \dut.u_dma.next_shape_q )
  `PEEK(1, next_outward, \dut.u_dma.next_to_rdram_q )
  `PEEK(32, sp_addr, \dut.dma_sp_addr )
  `PEEK(32, length, \dut.dma_length )
  `PEEK(9, row, \dut.u_dma.row_length_q )
  `PEEK(4, tail, \dut.u_dma.tail_q )
  `PEEK(1, outward, \dut.dma_to_rdram )
  `PEEK(1, busy, \dut.dma_busy )
  `PEEK(1, full, \dut.dma_full )

  `LEMMA(flags, busy == (moving_q || tail_q != 0) && full == waiting_q && (busy || !full) &&
                tail == tail_q && (!moving_q || tail_q == 0) && (!sent_q || moving_q || tail_q == 8))
  `LEMMA(waiting, next_sp == {next_imem_q, next_offset_q} &&
                  (!waiting_q || {next_outward, next_shape[16:0]} == next_order_q))
  `LEMMA(running, !busy || {outward, sp_addr[12:3], length[19:3], row} ==
                           {outward_q, imem_q, offset_q, rows_q, left_q, row_q})

endmodule
