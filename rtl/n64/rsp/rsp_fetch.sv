// The program counter, in words. Fetch runs ahead in a straight line, while the PC that the host
// sees follows the EX stage. A halt drops all that is younger than EX, and fetch restarts from there.
`default_nettype none

module rsp_fetch (
    input  logic       clk_i, rst_i,
    input  logic       halted_i,

    input  logic       pc_write_i,
    input  logic [9:0] pc_i,
    output logic [9:0] pc_o,

    output logic [9:0] if_pc_o,
    output logic [8:0] if_even_row_o,  // of IMEM

    output logic       rd_valid_o, rd_alone_o,
    output logic [9:0] rd_pc_o,
    input  logic       issue_i, pair_i,

    output logic       ex_valid_o,
    input  logic       ex_branch_i, ex_taken_i,
    input  logic [9:0] ex_target_i
);

  logic fetched_q, at_target_q, issued_q, redirect;
  logic in_slot_q, taken_q;  // the last group to execute had a branch, and it was taken
  logic [9:0] target_q;

  assign ex_valid_o = issued_q && !halted_i;

  // The target is fetched while the delay slot executes. The word behind the slot is the bubble.
  assign redirect = ex_valid_o && taken_q;
  assign rd_valid_o = fetched_q && !halted_i && !redirect && !pc_write_i;

  // IMEM gives one aligned doubleword at a target, so an odd word there has no partner.
  assign rd_alone_o = (ex_valid_o ? ex_branch_i : in_slot_q) || (at_target_q && rd_pc_o[0]);

  function automatic logic [18:0] with_even_row(input logic [9:0] pc);
    with_even_row = {pc, pc[9:1] + 9'(pc[0])};
  endfunction

  // Issue is decided last, so every sum is ready before it.
  logic [18:0] held, one_on, two_on;

  assign held = with_even_row(redirect ? target_q : fetched_q ? rd_pc_o : pc_o);
  assign one_on = with_even_row(rd_pc_o + 10'd1);
  assign two_on = with_even_row(rd_pc_o + 10'd2);
  assign {if_pc_o, if_even_row_o} = !issue_i ? held : pair_i ? two_on : one_on;

  always_ff @(posedge clk_i) begin
    rd_pc_o <= if_pc_o;
    fetched_q <= !halted_i;
    issued_q <= issue_i;
    at_target_q <= redirect || (at_target_q && !issue_i && !halted_i);

    if (ex_valid_o) begin
      pc_o <= redirect ? target_q : rd_pc_o;
      in_slot_q <= ex_branch_i;
      taken_q <= ex_taken_i;
      target_q <= ex_target_i;
    end

    if (pc_write_i || rst_i) begin
      pc_o <= rst_i ? '0 : pc_i;
      {fetched_q, issued_q, at_target_q, in_slot_q, taken_q} <= '0;
    end
  end

endmodule

`default_nettype wire
