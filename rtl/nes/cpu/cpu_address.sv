// The program counter and the address register, which drives the pins directly.
`default_nettype none
`include "cpu_defs.svh"

module cpu_address (
    input  logic          clk_i,
    input  logic          rst_i,
    input  logic          soft_rst_i,
    input  logic          ce_i,
    input  logic          step_i,      // the cycle ends and is not repeated
    // Control
    input  cpu_addr_sel_e sel_i,
    input  logic          pc_inc_i,
    input  logic          pc_load_i,   // PC follows the next address: a jump
    input  logic          page_up_i,   // the ALU holds the page that a carry leads to
    input  logic          mask_page_i,
    // Sources
    input  logic [7:0]    din_i,
    input  logic [7:0]    alu_i,
    input  logic [7:0]    mask_i,
    input  logic [7:0]    stack_i,
    input  logic [2:0]    vector_i,
    output logic [15:0]   addr_o,
    output logic [15:0]   pc_o
);

  logic [15:0] pc_q, pc_next, addr_q;
  logic [7:0] page;

  assign pc_next = pc_q + 16'(pc_inc_i);

  // SHA and its kin put their register on the bus that is carrying the corrected page.
  assign page = mask_page_i ? alu_i & mask_i : alu_i;

  // A function, which a simulator works out only as a cycle ends, and not whenever din_i may move.
  function automatic logic [15:0] addr_d(input cpu_addr_sel_e sel);
    case (sel)
      ADDR_PC:     addr_d = pc_next;
      ADDR_ZP:     addr_d = {8'h00, din_i};
      ADDR_LOW:    addr_d = {addr_q[15:8], alu_i};
      ADDR_FULL:   addr_d = {din_i, alu_i};
      ADDR_HIGH:   addr_d = {page, addr_q[7:0]};
      ADDR_STACK:  addr_d = {8'h01, stack_i};
      ADDR_VECTOR: addr_d = {13'h1FFF, vector_i};
      default:     addr_d = addr_q;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      pc_q   <= 16'h0000;
      addr_q <= 16'h0000;
    end else if (soft_rst_i) begin
      addr_q <= pc_q;
    end else if (step_i) begin
      pc_q   <= pc_load_i ? addr_d(sel_i) : pc_next;
      addr_q <= addr_d(sel_i);
    end else if (ce_i && page_up_i) begin
      // RDY does not hold back a carry, so a stalled dummy read repeats in the corrected page.
      addr_q[15:8] <= page;
    end
  end

  assign addr_o = addr_q;
  assign pc_o   = pc_q;

endmodule

`default_nettype wire
