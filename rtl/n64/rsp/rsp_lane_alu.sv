// One lane's adder, comparator and logic unit: every vector function that does not multiply.
`default_nettype none
`include "rsp_defs.svh"

module rsp_lane_alu (
    input  logic [5:0]  function_i,
    input  logic [15:0] vs_i, vt_i,
    input  rsp_flags_t  flags_i,
    output logic [15:0] low_o,     // for the accumulator's low slice
    output logic [15:0] result_o,  // for `vd`
    output rsp_flags_t  flags_o
);

  logic not_equal, carry, clip, compare, extension;
  logic equal, less, opposite, carry_in, sum_zero, overflow;
  logic [16:0] sum, difference;

  assign carry_in = flags_i.carry && (function_i == VADD || function_i == VSUB);

  // The carry enters below bit 0, so that each of these is one carry chain.
  assign sum = 17'((18'({vs_i, 1'b1}) + 18'({vt_i, carry_in})) >> 1);
  assign difference = 17'((18'({vs_i, 1'b0}) - 18'({vt_i, carry_in})) >> 1);
  assign opposite = vs_i[15] != vt_i[15];
  assign equal = vs_i == vt_i;
  assign less = difference[16] != opposite;

  // This does not wait for the adder: each bit must cancel the carry from the bit below.
  assign sum_zero = (vs_i ^ vt_i) == (vs_i | vt_i) << 1;

  always_comb begin
    {not_equal, carry, clip, compare, extension} = flags_i;
    overflow = 1'b0;
    low_o = sum[15:0];

    case (function_i)
      VADD: begin
        overflow = !opposite && sum[15] != vs_i[15];
        {not_equal, carry} = 2'b00;
      end
      VSUB: begin
        low_o = difference[15:0];
        overflow = opposite && difference[15] != vs_i[15];
        {not_equal, carry} = 2'b00;
      end
      VABS: begin
        low_o = vs_i[15] ? -vt_i : vs_i == '0 ? '0 : vt_i;
        overflow = vs_i[15] && vt_i == 16'h8000;
      end
      VADDC: {not_equal, carry} = {1'b0, sum[16]};
      VSUBC: {not_equal, carry, low_o} = {!equal, difference};

      // After VSUBC of the low halves, VCO extends these to 32 bits.
      VLT, VEQ, VNE, VGE, VMRG: begin
        case (function_i)
          VLT:     {clip, compare} = {1'b0, less || (equal && not_equal && carry)};
          VEQ:     {clip, compare} = {1'b0, equal && !not_equal};
          VNE:     {clip, compare} = {1'b0, !equal || not_equal};
          VGE:     {clip, compare} = {1'b0, !less && !(equal && not_equal && carry)};
          default: ;
        endcase
        low_o = compare ? vs_i : vt_i;
        {not_equal, carry} = 2'b00;
      end

      // The clips hold `vs` between -`vt` and `vt`. The signs say which bound can be crossed.
      VCH: begin
        carry = opposite;
        extension = vs_i == ~vt_i;
        not_equal = opposite ? !sum_zero && !extension : !equal;
        {clip, compare} = opposite ? {vt_i[15], sum[15] || sum_zero} : {!less, vt_i[15]};
        low_o = opposite ? (compare ? -vt_i : vs_i) : (clip ? vt_i : vs_i);
      end
      VCL: begin  // the low halves matter only where VCH left the high halves undecided
        if (!not_equal && carry) compare = extension ? sum_zero || !sum[16] : sum_zero && !sum[16];
        if (!not_equal && !carry) clip = !difference[16];
        low_o = carry ? (compare ? -vt_i : vs_i) : (clip ? vt_i : vs_i);
        {not_equal, carry, extension} = 3'b000;
      end
      VCR: begin  // the lower bound is a ones' complement
        {clip, compare} = opposite ? {vt_i[15], sum[15]} : {!less, vt_i[15]};
        low_o = opposite ? (compare ? ~vt_i : vs_i) : (clip ? vt_i : vs_i);
        {not_equal, carry, extension} = 3'b000;
      end

      VAND, VNAND: low_o = (vs_i & vt_i) ^ {16{function_i[0]}};
      VOR, VNOR:   low_o = (vs_i | vt_i) ^ {16{function_i[0]}};
      VXOR, VNXOR: low_o = (vs_i ^ vt_i) ^ {16{function_i[0]}};

      VMOV, VRCP, VRCPL, VRCPH, VRSQ, VRSQL, VRSQH: low_o = vt_i;
      default: ;
    endcase

    // An overflow leaves the wrong sign. The accumulator keeps it, and `vd` saturates.
    result_o = !overflow ? low_o : vs_i[15] && function_i != VABS ? 16'h8000 : 16'h7FFF;
  end

  assign flags_o = {not_equal, carry, clip, compare, extension};

endmodule

`default_nettype wire
