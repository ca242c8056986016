// The 32 vector registers, as one small memory for each byte. Each lane has its own address on the
// scalar unit's ports, which lets LTV and STV reach a diagonal of eight registers in one cycle.
`default_nettype none

module rsp_vector_regs (
    input  logic         clk_i,

    // Read in RD, for EX.
    input  logic         vu_read_i,
    input  logic [4:0]   vs_i, vt_i,
    output logic [127:0] vs_o, vt_o,

    input  logic         su_read_i, su_read_transpose_i,
    input  logic [4:0]   su_read_reg_i,
    input  logic [2:0]   su_read_diagonal_i,
    output logic [127:0] su_data_o,

    // Written in WB. The two halves of a pair never write the same register.
    input  logic [4:0]   vd_i,
    input  logic [7:0]   vu_mask_i,
    input  logic [127:0] vu_data_i,

    input  logic         su_write_i, su_write_transpose_i,
    input  logic [4:0]   su_write_reg_i,
    input  logic [2:0]   su_write_diagonal_i,
    input  logic [15:0]  su_mask_i,
    input  logic [127:0] su_data_i
);

  for (genvar lane = 0; lane < 8; lane++) begin : g_lane
    logic [4:0] read_reg, write_reg;

    assign read_reg = su_read_transpose_i ? {su_read_reg_i[4:3], su_read_diagonal_i + 3'(lane)} :
                                            su_read_reg_i;
    assign write_reg = su_write_transpose_i ? {su_write_reg_i[4:3], su_write_diagonal_i + 3'(lane)} :
                                              su_write_reg_i;

    for (genvar i = 14 - 2 * lane; i < 16 - 2 * lane; i++) begin : g_byte
      rsp_vector_column u_column (
          .clk_i, .vu_read_i, .su_read_i, .vs_i, .vt_i, .su_read_reg_i(read_reg),
          .vs_o(vs_o[8*i+:8]), .vt_o(vt_o[8*i+:8]), .su_data_o(su_data_o[8*i+:8]),
          .vu_write_i(vu_mask_i[7-lane]), .su_write_i(su_write_i && su_mask_i[i]), .vd_i,
          .su_write_reg_i(write_reg), .vu_data_i(vu_data_i[8*i+:8]), .su_data_i(su_data_i[8*i+:8])
      );
    end
  end

endmodule

`default_nettype wire
