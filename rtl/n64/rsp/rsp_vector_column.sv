// One byte of each of the 32 vector registers. RAM has one write port and this needs two, so each
// unit writes its own copy, and a bit for each register says which copy is the newer.
`default_nettype none

module rsp_vector_column (
    input  logic       clk_i,

    input  logic       vu_read_i, su_read_i,
    input  logic [4:0] vs_i, vt_i, su_read_reg_i,
    output logic [7:0] vs_o, vt_o, su_data_o,

    input  logic       vu_write_i, su_write_i,
    input  logic [4:0] vd_i, su_write_reg_i,
    input  logic [7:0] vu_data_i, su_data_i
);

  logic [7:0] computed_q[32], loaded_q[32];
  logic [31:0] was_loaded_q;

  // The copies start equal, so it does not matter how `was_loaded_q` starts.
  initial for (int i = 0; i < 32; i++) computed_q[i] = '0;
  initial for (int i = 0; i < 32; i++) loaded_q[i] = '0;

  function automatic logic [7:0] newer(input logic [4:0] number);
    newer = was_loaded_q[number] ? loaded_q[number] : computed_q[number];
  endfunction

  always_ff @(posedge clk_i) begin
    if (vu_read_i) {vs_o, vt_o} <= {newer(vs_i), newer(vt_i)};
    if (su_read_i) su_data_o <= newer(su_read_reg_i);

    if (vu_write_i) begin
      computed_q[vd_i] <= vu_data_i;
      was_loaded_q[vd_i] <= 1'b0;
    end
    if (su_write_i) begin
      loaded_q[su_write_reg_i] <= su_data_i;
      was_loaded_q[su_write_reg_i] <= 1'b1;
    end
  end

endmodule

`default_nettype wire
