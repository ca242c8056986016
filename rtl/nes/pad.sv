// A standard controller: a shift register that loads while the strobe is high.
`default_nettype none

module pad (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       ce_i,
    input  logic       strobe_i,
    input  logic       read_i,
    input  logic [7:0] buttons_i,
    output logic       data_o
);

  logic [7:0] shift_q;
  logic read_q, data_q;

  // The port's enable stays on through back-to-back reads, so they clock the register once.
  assign data_o = strobe_i ? buttons_i[0] : read_q ? data_q : shift_q[0];

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {shift_q, read_q, data_q} <= '0;
    end else begin
      if (strobe_i) {shift_q, data_q} <= {buttons_i, buttons_i[0]};
      else if (ce_i && read_i && !read_q) {shift_q, data_q} <= {1'b1, shift_q};
      if (ce_i) read_q <= read_i;
    end
  end

endmodule

`default_nettype wire
