// The scalar unit from EX to WB. It also runs the vector unit's loads, stores and moves.
// EX computes, addresses DMEM and acts on COP0. DF aligns what DMEM returns. WB writes registers.
`default_nettype none
`include "rsp_defs.svh"

module rsp_scalar (
    input  logic         clk_i, rst_i,

    // RD
    input  logic         issue_i,
    input  rsp_scalar_t  op_i,
    input  logic [4:0]   rs_i, rt_i,
    input  logic [9:0]   pc_i,

    // EX
    input  logic         ex_valid_i,  // low once a halt has squashed the group
    input  logic [127:0] ex_vector_i,
    output logic         ex_branch_o, ex_taken_o, ex_break_o,
    output logic [9:0]   ex_target_o,
    output rsp_access_t  cop0_o,
    output logic         cop0_for_rdp_o,
    input  logic [31:0]  cop0_data_i,
    output logic         dmem_enable_o,
    output logic [11:0]  dmem_addr_o,
    output logic [15:0]  dmem_mask_o,
    output logic [127:0] dmem_data_o,

    // DF
    input  logic [127:0] dmem_data_i,
    input  logic [31:0]  dp_rdata_i,
    output logic         flag_write_o,
    output logic [1:0]   flag_index_o,
    output logic [15:0]  flag_data_o,
    input  logic [15:0]  flag_data_i,

    // WB
    output logic         wb_valid_o,
    output logic [9:0]   wb_pc_o,
    output logic [4:0]   wb_dest_o,
    output logic [31:0]  wb_value_o,
    output logic [11:0]  wb_addr_o,
    output logic [15:0]  wb_mask_o,
    output logic [127:0] wb_data_o,
    output logic         wb_vector_write_o, wb_transpose_o,
    output logic [4:0]   wb_vector_reg_o,
    output logic [2:0]   wb_diagonal_o
);

  rsp_scalar_t ex_q;
  logic ex_issued_q, ex_valid, ex_store, taken;
  logic [9:0] ex_pc_q, df_pc_q;
  logic [31:0] rs, rt, result, ex_value, scalar_data;
  logic [15:0] store_mask;
  logic [11:0] address;
  logic [4:0] ex_dest;

  logic df_valid_q, df_zero_extend_q, df_vector_write;
  logic [3:0] df_kind_q, df_form_q, df_element_q;
  logic [4:0] df_dest_q, df_cop_reg_q;
  logic [11:0] df_addr_q;
  logic [15:0] df_mask_q, load_mask;
  logic [31:0] df_value_q, df_value;
  logic [127:0] df_data_q, loaded;

  rsp_scalar_regs u_regs (
      .clk_i, .rs_i, .rt_i, .ex_rs_o(rs), .ex_rt_o(rt),
      .ex_dest_i(ex_dest), .df_dest_i(df_dest_q), .wb_dest_i(rst_i ? '0 : wb_dest_o),
      .ex_value_i(result), .df_value_i(df_value_q), .wb_value_i(wb_value_o)
  );

  // EX

  always_ff @(posedge clk_i) begin
    ex_issued_q <= issue_i && !rst_i;
    if (issue_i) ex_q <= op_i;
    if (issue_i) ex_pc_q <= pc_i;
  end

  rsp_scalar_alu u_alu (
      .calc_i(ex_q.calc), .flow_i(ex_q.flow), .pc_i(ex_pc_q), .rs_i(rs), .rt_i(rt),
      .immediate_i(ex_q.immediate), .use_immediate_i(ex_q.use_immediate), .result_o(result),
      .taken_o(taken), .target_o(ex_target_o)
  );

  assign ex_valid = ex_issued_q && ex_valid_i;
  assign ex_dest = ex_valid ? ex_q.dest : '0;
  assign ex_branch_o = ex_valid && ex_q.flow != FLOW_NONE;
  assign ex_taken_o = ex_valid && taken;
  assign ex_break_o = ex_valid && ex_q.kind == SU_BREAK;

  assign cop0_for_rdp_o = ex_q.cop_reg[3];
  assign cop0_o = {ex_valid && ex_q.kind == SU_MFC0, ex_valid && ex_q.kind == SU_MTC0,
                   ex_q.cop_reg[2:0], rt};

  // The byte rotator is deep, so the address does not wait for the ALU's choice of result.
  assign address = rs[11:0] + 12'(ex_q.immediate);
  assign scalar_data = ex_q.form == FORM_BYTE ? rt << 24 : ex_q.form == FORM_SHORT ? rt << 16 : rt;

  rsp_store_align u_store_align (
      .form_i(ex_q.form), .element_i(ex_q.element), .offset_i(address[3:0]),
      .data_i(ex_q.kind == SU_STORE ? {scalar_data, 96'd0} : ex_vector_i),
      .data_o(dmem_data_o), .mask_o(store_mask)
  );

  assign ex_store = ex_valid && (ex_q.kind == SU_STORE || ex_q.kind == SU_VECTOR_STORE);
  assign dmem_enable_o = ex_store ||
                         (ex_valid && (ex_q.kind == SU_LOAD || ex_q.kind == SU_VECTOR_LOAD));
  assign dmem_mask_o = ex_store ? store_mask : '0;

  // The first of the 16 bytes in reach. The strided forms wrap within two aligned doublewords.
  always_comb begin
    dmem_addr_o = address;
    case (ex_q.form)
      FORM_REST:                                         dmem_addr_o[3:0] = '0;
      FORM_HALF, FORM_FOURTH, FORM_WRAP, FORM_TRANSPOSE: dmem_addr_o[2:0] = '0;
      FORM_PACKED, FORM_UNSIGNED:                        if (!ex_store) dmem_addr_o[2:0] = '0;
      default: ;
    endcase
  end

  always_comb begin
    case (ex_q.kind)
      SU_MFC0:          ex_value = cop0_data_i;
      SU_MFC2:          ex_value = {{16{dmem_data_o[127]}}, dmem_data_o[127:112]};
      SU_MTC2, SU_CTC2: ex_value = rt;
      default:          ex_value = result;
    endcase
  end

  // DF

  always_ff @(posedge clk_i) begin
    df_valid_q <= ex_valid && !rst_i;
    df_kind_q <= ex_valid && !rst_i ? ex_q.kind : 4'(SU_ALU);
    df_dest_q <= rst_i ? '0 : ex_dest;
    df_mask_q <= dmem_mask_o;
    df_addr_q <= dmem_enable_o ? address : '0;
    df_pc_q <= ex_pc_q;
    df_form_q <= ex_q.form;
    df_element_q <= ex_q.element;
    df_cop_reg_q <= ex_q.cop_reg;
    df_zero_extend_q <= ex_q.zero_extend;
    df_value_q <= ex_value;
    if (ex_store) df_data_q <= dmem_data_o;
  end

  rsp_load_align u_load_align (
      .form_i(df_form_q), .element_i(df_element_q), .offset_i(df_addr_q[3:0]),
      .data_i(df_kind_q == SU_MTC2 ? {df_value_q[15:0], 112'd0} : dmem_data_i),
      .data_o(loaded), .mask_o(load_mask)
  );

  assign df_vector_write = df_kind_q == SU_VECTOR_LOAD || df_kind_q == SU_MTC2;
  assign flag_write_o = df_kind_q == SU_CTC2;
  assign flag_index_o = df_cop_reg_q[1:0];
  assign flag_data_o = df_value_q[15:0];

  always_comb begin
    df_value = df_value_q;
    if (df_kind_q == SU_MFC0 && df_cop_reg_q[3]) df_value = dp_rdata_i;
    if (df_kind_q == SU_CFC2) df_value = {{16{flag_data_i[15]}}, flag_data_i};
    if (df_kind_q == SU_LOAD) begin
      case (df_form_q)
        FORM_BYTE:  df_value = {{24{loaded[127] && !df_zero_extend_q}}, loaded[127:120]};
        FORM_SHORT: df_value = {{16{loaded[127] && !df_zero_extend_q}}, loaded[127:112]};
        default:    df_value = loaded[127:96];
      endcase
    end
  end

  // WB

  always_ff @(posedge clk_i) begin
    wb_valid_o <= df_valid_q && !rst_i;
    wb_dest_o <= rst_i ? '0 : df_dest_q;
    wb_vector_write_o <= df_vector_write && !rst_i;
    wb_pc_o <= df_pc_q;
    wb_value_o <= df_dest_q != '0 ? df_value : '0;
    wb_addr_o <= df_addr_q;
    wb_mask_o <= df_vector_write ? load_mask : df_mask_q;
    wb_data_o <= df_vector_write ? loaded : df_data_q;
    wb_transpose_o <= df_form_q == FORM_TRANSPOSE;
    wb_vector_reg_o <= df_cop_reg_q;
    wb_diagonal_o <= df_element_q[3:1];
  end

endmodule

`default_nettype wire
