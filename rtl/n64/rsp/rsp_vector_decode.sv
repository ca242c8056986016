// Which registers a vector instruction touches, for pairing and for the interlocks.
`default_nettype none
`include "rsp_defs.svh"

module rsp_vector_decode (
    input  logic [5:0]        function_i,
    output rsp_vector_usage_t usage_o
);

  logic reads_vs, reads_vt, writes_vd, single_lane;
  logic [2:0] flags;

  always_comb begin
    {reads_vs, reads_vt, writes_vd} = 3'b111;
    single_lane = 1'b0;
    flags = 3'b000;
    case (function_i)
      VADD, VSUB, VABS, VADDC, VSUBC:               flags = 3'b001;
      VLT, VEQ, VNE, VGE, VMRG:                     flags = 3'b011;
      VCL, VCH, VCR:                                flags = 3'b111;
      VRNDP, VRNDN:                                 reads_vs = 1'b0;
      VMOV, VRCP, VRCPL, VRCPH, VRSQ, VRSQL, VRSQH: {reads_vs, single_lane} = 2'b01;
      VMACQ, VSAR:                                  {reads_vs, reads_vt} = 2'b00;
      VNOP, VNULL:                                  {reads_vs, reads_vt, writes_vd} = 3'b000;
      default: ;
    endcase
  end

  assign usage_o = {reads_vs, reads_vt, writes_vd, single_lane, flags};

endmodule

`default_nettype wire
