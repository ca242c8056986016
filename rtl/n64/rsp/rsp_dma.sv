// The DMA engine: one transfer runs while a second waits. Addresses and lengths count doublewords.
`default_nettype none
`include "rsp_defs.svh"

module rsp_dma (
    input  logic        clk_i, rst_i,

    input  logic [3:0]  write_i,  // a bit for each of the four DMA registers
    input  logic [31:0] data_i,
    output logic [31:0] sp_addr_o, ram_addr_o, length_o,
    output logic        busy_o, full_o,

    input  logic        dmem_taken_i, imem_taken_i,
    output logic        move_o, to_rdram_o,

    output logic [23:0] rdram_addr_o,
    output logic        rdram_rd_o, rdram_wr_o
);

  // RDRAM's pace: 8 bytes in 36/25 cycles, which is 3.7 bytes in a cycle of the CPU.
  localparam logic [6:0] CreditGain = 7'd25, CreditCost = 7'd36, CreditLimit = 7'd71;
  localparam logic [3:0] TailCycles = 4'd8;

  // The waiting transfer. A shape is the skip, the count and the length.
  logic [9:0] next_sp_q;
  logic [20:0] next_ram_q;
  logic [25:0] next_shape_q, shape;
  logic next_to_rdram_q, length_write, write_to_rdram;

  // The running transfer.
  logic imem_q;
  logic [8:0] sp_q, skip_q, length_q, row_length_q;
  logic [7:0] count_q;
  logic [20:0] ram_q, written_ram_q;
  logic [6:0] credit_q, credit;
  logic [3:0] tail_q;
  logic free, promote;

  assign write_to_rdram = write_i[2'(SP_DMA_WRLEN)];
  assign length_write = write_i[2'(SP_DMA_RDLEN)] || write_to_rdram;
  assign shape = {data_i[31:23], data_i[19:3]};

  logic unused_alignment;
  assign unused_alignment = ^data_i[2:0];

  assign credit = credit_q > CreditLimit - CreditGain ? CreditLimit : credit_q + CreditGain;
  assign move_o = busy_o && tail_q == '0 && credit >= CreditCost &&
                  !(imem_q ? imem_taken_i : dmem_taken_i);
  assign free = !busy_o || tail_q == 4'd1;
  assign promote = free && full_o;

  always_ff @(posedge clk_i) begin
    credit_q <= move_o ? credit - CreditCost : credit;
    if (tail_q != '0) tail_q <= tail_q - 4'd1;

    if (move_o) begin
      sp_q <= sp_q + 9'd1;
      ram_q <= ram_q + 21'd1;
      length_q <= length_q - 9'd1;
      if (length_q == '0 && count_q == '0) begin
        tail_q <= TailCycles;
      end else if (length_q == '0) begin
        ram_q <= ram_q + 21'd1 + 21'(skip_q);
        length_q <= row_length_q;
        count_q <= count_q - 8'd1;
      end
    end

    // A transfer that was waiting starts before this cycle's write lands.
    if (promote) begin
      {imem_q, sp_q, ram_q, to_rdram_o} <= {next_sp_q, next_ram_q, next_to_rdram_q};
      {skip_q, count_q, length_q, row_length_q} <= {next_shape_q, next_shape_q[8:0]};
    end else if (free && length_write) begin
      {imem_q, sp_q, ram_q, to_rdram_o} <= {next_sp_q, next_ram_q, write_to_rdram};
      {skip_q, count_q, length_q, row_length_q} <= {shape, shape[8:0]};
    end
    if (free) credit_q <= '0;
    busy_o <= !free || full_o || length_write;
    full_o <= free ? full_o && length_write : full_o || length_write;

    if (write_i[2'(SP_DMA_SPADDR)]) next_sp_q <= data_i[12:3];
    if (write_i[2'(SP_DMA_RAMADDR)]) next_ram_q <= data_i[23:3];
    if (length_write) {next_shape_q, next_to_rdram_q} <= {shape, write_to_rdram};

    // The banks read synchronously, so their data reaches RDRAM a cycle after the move.
    rdram_wr_o <= move_o && to_rdram_o;
    written_ram_q <= ram_q;

    if (rst_i) begin
      {busy_o, full_o, rdram_wr_o, to_rdram_o, tail_q} <= '0;
      {imem_q, sp_q, ram_q, skip_q, count_q, length_q} <= '0;
      {next_sp_q, next_ram_q} <= '0;
    end
  end

  assign rdram_rd_o = move_o && !to_rdram_o;
  assign rdram_addr_o = {rdram_wr_o ? written_ram_q : ram_q, 3'd0};

  assign sp_addr_o = {19'd0, imem_q, sp_q, 3'd0};
  assign ram_addr_o = {8'd0, ram_q, 3'd0};
  assign length_o = {skip_q, 3'd0, count_q, length_q, 3'd0};

endmodule

`default_nettype wire
