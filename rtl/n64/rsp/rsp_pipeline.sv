// The processor, without its memories and COP0. docs/rsp.md gives the schedule that results.
//
//   IF  IMEM is addressed
//   RD  decode, pairing, interlocks, register reads. The only stage that stalls
//   EX  ALU, branches, COP0, DMEM is addressed; multipliers. A group that gets here completes
//   DF  loads are aligned; accumulators and flags
//   WB  clamping, register writes, and the retire port
`default_nettype none
`include "rsp_defs.svh"

module rsp_pipeline (
    input  logic         clk_i, rst_i,

    input  logic         halted_i,
    output logic         execute_o, break_o,
    output rsp_access_t  cop0_o,
    output logic         cop0_for_rdp_o,
    input  logic [31:0]  cop0_data_i, dp_rdata_i,
    input  logic         pc_write_i,
    input  logic [9:0]   pc_i,
    output logic [9:0]   pc_o,

    output logic [9:0]   imem_pc_o,
    output logic [8:0]   imem_even_row_o,
    input  logic [31:0]  imem_first_i, imem_second_i,
    input  logic [1:0]   imem_are_vector_i,

    output logic         dmem_enable_o,
    output logic [11:0]  dmem_addr_o,
    output logic [15:0]  dmem_mask_o,
    output logic [127:0] dmem_data_o,
    input  logic [127:0] dmem_data_i,

    output logic         su_valid_o, vu_valid_o,
    output logic [11:0]  su_pc_o, su_addr_o, vu_pc_o,
    output logic [4:0]   su_reg_o,
    output logic [31:0]  su_value_o,
    output logic [15:0]  su_mask_o, vco_o, vcc_o,
    output logic [7:0]   vu_mask_o, vce_o,
    output logic [127:0] su_data_o, vu_data_o, acc_high_o, acc_mid_o, acc_low_o
);

  rsp_scalar_t op;
  logic rd_valid, rd_alone, issue, pair, su_issue, vu_issue, vector_first, ex_branch, ex_taken;
  logic [9:0] rd_pc, ex_target, su_pc, vu_pc;
  logic [4:0] rs, rt, vs, vt, vd, rd_vector_reg, wb_vd, wb_vector_reg;
  logic [5:0] vector_function;
  logic [3:0] element;
  logic [7:0] lanes;
  logic [127:0] ex_vs, ex_vt, ex_vector;
  logic rd_vector_read, rd_transpose, flag_write, wb_vector_write, wb_transpose;
  logic [1:0] flag_index;
  logic [2:0] rd_diagonal, wb_diagonal;
  logic [15:0] to_flags, from_flags;

  rsp_fetch u_fetch (
      .clk_i, .rst_i, .halted_i, .pc_write_i, .pc_i, .pc_o,
      .if_pc_o(imem_pc_o), .if_even_row_o(imem_even_row_o),
      .rd_valid_o(rd_valid), .rd_alone_o(rd_alone), .rd_pc_o(rd_pc), .issue_i(issue), .pair_i(pair),
      .ex_valid_o(execute_o), .ex_branch_i(ex_branch), .ex_taken_i(ex_taken), .ex_target_i(ex_target)
  );

  rsp_issue u_issue (
      .clk_i, .rst_i, .halted_i, .valid_i(rd_valid), .alone_i(rd_alone),
      .first_i(imem_first_i), .second_i(imem_second_i), .are_vector_i(imem_are_vector_i),
      .issue_o(issue), .pair_o(pair),
      .su_issue_o(su_issue), .vu_issue_o(vu_issue), .vector_first_o(vector_first),
      .su_op_o(op), .rs_o(rs), .rt_o(rt), .function_o(vector_function), .vs_o(vs), .vt_o(vt),
      .vd_o(vd), .element_o(element), .lanes_o(lanes), .su_read_o(rd_vector_read),
      .su_transpose_o(rd_transpose), .su_reg_o(rd_vector_reg), .su_diagonal_o(rd_diagonal)
  );

  rsp_scalar u_scalar (
      .clk_i, .rst_i,
      .issue_i(su_issue), .op_i(op), .rs_i(rs), .rt_i(rt), .pc_i(rd_pc + {9'd0, vector_first}),
      .ex_valid_i(execute_o), .ex_vector_i(ex_vector), .ex_branch_o(ex_branch),
      .ex_taken_o(ex_taken), .ex_break_o(break_o), .ex_target_o(ex_target),
      .cop0_o, .cop0_for_rdp_o, .cop0_data_i, .dp_rdata_i,
      .dmem_enable_o, .dmem_addr_o, .dmem_mask_o, .dmem_data_o, .dmem_data_i,
      .flag_write_o(flag_write), .flag_index_o(flag_index), .flag_data_o(to_flags),
      .flag_data_i(from_flags),
      .wb_valid_o(su_valid_o), .wb_pc_o(su_pc), .wb_dest_o(su_reg_o), .wb_value_o(su_value_o),
      .wb_addr_o(su_addr_o), .wb_mask_o(su_mask_o), .wb_data_o(su_data_o),
      .wb_vector_write_o(wb_vector_write), .wb_transpose_o(wb_transpose),
      .wb_vector_reg_o(wb_vector_reg), .wb_diagonal_o(wb_diagonal)
  );

  rsp_vector u_vector (
      .clk_i, .rst_i,
      .issue_i(vu_issue), .first_i(vector_first), .pc_i(rd_pc + {9'd0, !vector_first}),
      .function_i(vector_function), .element_i(element), .round_high_i(vs[0]), .vd_i(vd),
      .lanes_i(lanes), .ex_valid_i(execute_o), .ex_vs_i(ex_vs), .ex_vt_i(ex_vt),
      .flag_write_i(flag_write), .flag_index_i(flag_index), .flag_data_i(to_flags),
      .flag_data_o(from_flags),
      .wb_valid_o(vu_valid_o), .wb_pc_o(vu_pc), .wb_vd_o(wb_vd), .wb_mask_o(vu_mask_o),
      .wb_data_o(vu_data_o), .acc_high_o, .acc_mid_o, .acc_low_o, .vco_o, .vcc_o, .vce_o
  );

  rsp_vector_regs u_vector_regs (
      .clk_i,
      .vu_read_i(vu_issue), .vs_i(vs), .vt_i(vt), .vs_o(ex_vs), .vt_o(ex_vt),
      .su_read_i(rd_vector_read), .su_read_transpose_i(rd_transpose), .su_read_reg_i(rd_vector_reg),
      .su_read_diagonal_i(rd_diagonal), .su_data_o(ex_vector),
      .vd_i(wb_vd), .vu_mask_i(rst_i ? '0 : vu_mask_o), .vu_data_i(vu_data_o),
      .su_write_i(wb_vector_write && !rst_i), .su_write_transpose_i(wb_transpose),
      .su_write_reg_i(wb_vector_reg), .su_write_diagonal_i(wb_diagonal), .su_mask_i(su_mask_o),
      .su_data_i(su_data_o)
  );

  assign su_pc_o = {su_pc, 2'd0};
  assign vu_pc_o = {vu_pc, 2'd0};

endmodule

`default_nettype wire
