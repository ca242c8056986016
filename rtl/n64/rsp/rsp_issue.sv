// The RD stage's control: steers two fetched words to the two units, decides whether they pair,
// and holds the group while a result it needs is still in the pipeline.
`default_nettype none
`include "rsp_defs.svh"

module rsp_issue (
    input  logic        clk_i, rst_i,
    input  logic        halted_i,

    input  logic        valid_i,
    input  logic        alone_i,  // in a delay slot, or at a target that is not aligned
    input  logic [31:0] first_i, second_i,
    input  logic [1:0]  are_vector_i,

    output logic        issue_o, pair_o,
    output logic        su_issue_o, vu_issue_o,
    output logic        vector_first_o,
    output rsp_scalar_t su_op_o,
    output logic [4:0]  rs_o, rt_o,
    output logic        su_read_o, su_transpose_o,  // of the vector registers
    output logic [4:0]  su_reg_o,
    output logic [2:0]  su_diagonal_o,
    output logic [5:0]  function_o,
    output logic [4:0]  vs_o, vt_o, vd_o,
    output logic [3:0]  element_o,
    output logic [7:0]  lanes_o  // of `vd`, that the vector instruction writes
);

  rsp_scalar_t op;
  rsp_scalar_usage_t su;
  rsp_vector_usage_t vu;
  logic second_is_vector, has_su, has_vu, conflict, su_waits, vu_waits;
  logic names_vs, names_vt, names_vd;
  logic is_move, is_load, is_store;

  assign {vector_first_o, second_is_vector} = are_vector_i;
  assign {element_o, vt_o, vs_o, vd_o, function_o} = vector_first_o ? first_i[24:0] : second_i[24:0];

  rsp_scalar_decode u_scalar_decode (
      .word_i(vector_first_o ? second_i : first_i), .op_o(op), .rs_o, .rt_o, .usage_o(su)
  );

  rsp_vector_decode u_vector_decode (.function_i(function_o), .usage_o(vu));

  assign su_op_o = op;
  assign {su_read_o, su_transpose_o} = {su.reads, su.all_eight};
  assign {su_reg_o, su_diagonal_o} = {su.number, su.diagonal};
  assign lanes_o = !vu.writes_vd ? 8'h00 : vu.single_lane ? 8'h80 >> vs_o[2:0] : 8'hFF;

  function automatic logic names(input logic [4:0] own, other, input logic all_eight);
    names = own[4:3] == other[4:3] && (all_eight || own[2:0] == other[2:0]);
  endfunction

  assign names_vs = names(su.number, vs_o, su.all_eight);
  assign names_vt = names(su.number, vt_o, su.all_eight);
  assign names_vd = names(su.number, vd_o, su.all_eight);

  // Both halves of a pair read their operands together, so neither can feed the other. This is no
  // always_comb, as Icarus 11 would run it and the decoder's by turns for ever.
  logic shares_flags, vu_feeds, su_feeds, su_seems_to_feed, su_steers;

  assign shares_flags = (vu.flags & su.flags) != '0;
  assign vu_feeds = (vu.writes_vd && names_vd && (su.reads || su.writes)) || shares_flags;
  assign su_feeds = (su.writes && ((vu.reads_vs && names_vs) || (vu.reads_vt && names_vt))) ||
                    (su.writes && vu.writes_vd && names_vd) || (op.kind == SU_CTC2 && shares_flags);
  // Two faults of the chip, which compares fields that name no register.
  assign su_seems_to_feed = (su.writes && vu.single_lane && names_vs) ||
      (su.writes && function_o == VNOP && (op.kind == SU_MTC2 || su.all_eight) && names_vd);
  assign su_steers = op.flow != FLOW_NONE || op.kind == SU_BREAK;
  assign conflict = vector_first_o ? vu_feeds : su_steers || su_feeds || su_seems_to_feed;

  assign pair_o = vector_first_o != second_is_vector && !alone_i && !conflict;
  assign has_su = pair_o || !vector_first_o;
  assign has_vu = pair_o || vector_first_o;

  // What the groups in the later stages have yet to write.
  logic [31:0] ex_writes_q, df_writes_q, wb_writes_q, vector_pending, su_writes, vu_writes;
  logic [4:0] ex_late_q, df_late_q;  // a scalar register whose value comes only in WB, or 0
  logic ex_load_q, df_load_q, source_pending, scalar_wait;

  // The moves share the data bus with loads and stores, and count as both.
  assign is_move = op.kind >= SU_MFC0;
  assign is_load = is_move || op.kind == SU_LOAD || op.kind == SU_VECTOR_LOAD;
  assign is_store = is_move || op.kind == SU_STORE || op.kind == SU_VECTOR_STORE;

  // The vector registers have no bypass: a reader waits until WB has written them.
  assign vector_pending = ex_writes_q | df_writes_q | wb_writes_q;
  assign source_pending = su.all_eight ? vector_pending[8*(su.number>>3)+:8] != '0 :
                                         vector_pending[su.number];
  assign scalar_wait = (rs_o != '0 && (rs_o == ex_late_q || rs_o == df_late_q)) ||
                       (rt_o != '0 && (rt_o == ex_late_q || rt_o == df_late_q));
  assign su_waits = (su.reads && source_pending) || scalar_wait || (is_store && df_load_q);
  assign vu_waits = (vu.reads_vs && vector_pending[vs_o]) || (vu.reads_vt && vector_pending[vt_o]);

  assign issue_o = valid_i && !(has_su && su_waits) && !(has_vu && vu_waits);
  assign su_issue_o = issue_o && has_su;
  assign vu_issue_o = issue_o && has_vu;

  assign su_writes = !su.writes ? '0 : su.all_eight ? 32'hFF << (su.number & ~5'd7) : 32'd1 << su.number;
  assign vu_writes = 32'(vu.writes_vd) << vd_o;

  always_ff @(posedge clk_i) begin
    if (rst_i || halted_i) begin
      {ex_writes_q, df_writes_q, wb_writes_q} <= '0;
      {ex_late_q, df_late_q, ex_load_q, df_load_q} <= '0;
    end else begin
      ex_writes_q <= (su_issue_o ? su_writes : '0) | (vu_issue_o ? vu_writes : '0);
      ex_late_q <= su_issue_o && is_load ? op.dest : '0;
      ex_load_q <= su_issue_o && is_load;
      df_writes_q <= ex_writes_q;
      df_late_q <= ex_late_q;
      df_load_q <= ex_load_q;
      wb_writes_q <= df_writes_q;
    end
  end

endmodule

`default_nettype wire
