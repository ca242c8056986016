// The scalar unit's EX stage: the ALU, and the branch decision.
`default_nettype none
`include "rsp_defs.svh"

module rsp_scalar_alu (
    input  logic [3:0]  calc_i,
    input  logic [3:0]  flow_i,
    input  logic [9:0]  pc_i,
    input  logic [31:0] rs_i, rt_i, immediate_i,
    input  logic        use_immediate_i,
    output logic [31:0] result_o,
    output logic        taken_o,
    output logic [9:0]  target_o
);

  logic [31:0] right;
  logic [4:0] amount;

  assign right = use_immediate_i ? immediate_i : rt_i;
  assign amount = use_immediate_i ? immediate_i[4:0] : rs_i[4:0];

  always_comb begin
    case (calc_i)
      CALC_SUB:  result_o = rs_i - right;
      CALC_AND:  result_o = rs_i & right;
      CALC_OR:   result_o = rs_i | right;
      CALC_XOR:  result_o = rs_i ^ right;
      CALC_NOR:  result_o = ~(rs_i | right);
      CALC_SLT:  result_o = {31'd0, $signed(rs_i) < $signed(right)};
      CALC_SLTU: result_o = {31'd0, rs_i < right};
      CALC_SLL:  result_o = rt_i << amount;
      CALC_SRL:  result_o = rt_i >> amount;
      CALC_SRA:  result_o = $signed(rt_i) >>> amount;
      CALC_LINK: result_o = {20'd0, pc_i + 10'd2, 2'd0};
      default:   result_o = rs_i + right;
    endcase
  end

  always_comb begin
    target_o = pc_i + 10'd1 + immediate_i[9:0];
    case (flow_i)
      FLOW_EQ:       taken_o = rs_i == rt_i;
      FLOW_NE:       taken_o = rs_i != rt_i;
      FLOW_LEZ:      taken_o = rs_i[31] || rs_i == '0;
      FLOW_GTZ:      taken_o = !rs_i[31] && rs_i != '0;
      FLOW_LTZ:      taken_o = rs_i[31];
      FLOW_GEZ:      taken_o = !rs_i[31];
      FLOW_JUMP:     {taken_o, target_o} = {1'b1, immediate_i[9:0]};
      FLOW_REGISTER: {taken_o, target_o} = {1'b1, rs_i[11:2]};
      default:       taken_o = 1'b0;
    endcase
  end

endmodule

`default_nettype wire
