// Stages 1 to 4: divides S and T by W, through a table of 64 reciprocals with a slope for each.
`default_nettype none

module rdp_perspective (
    input  logic        clk_i, advance_i, enable_i,
    input  logic [47:0] point_i,  // S, T and W
    output logic [16:0] s_o, t_o,
    output logic [1:0]  over_o, under_o  // for S and T
);

  // The console's table is off by one in its seventh entry.
  function automatic logic [14:0] reciprocal(input int i);
    reciprocal = 15'(((1 << 21) / (64 + i) + 1) / 2 - (i == 6 ? 1 : 0));
  endfunction

  logic [22:0] table_q[64];
  initial begin
    for (int i = 0; i < 64; i++)
      table_q[i] = {reciprocal(i), 8'(reciprocal(i) - reciprocal(i + 1))};
  end

  logic [14:0] w;
  logic [13:0] mantissa;
  logic [3:0] shift;

  assign w = point_i[14:0];
  always_comb begin
    shift = 4'd14;
    for (int i = 1; i < 15; i++) if (w[i]) shift = 4'(14 - i);
  end
  assign mantissa = 14'(w << shift);

  logic [31:0] st1_q, st2_q;
  logic [22:0] entry_q;
  logic [14:0] inverse_q;
  logic [15:0] drop;
  logic [7:0] between_q;
  logic [3:0] shift1_q, shift2_q, shift3_q;
  logic [2:0] behind_q;  // W is not positive
  logic signed [29:0] s_q, t_q;

  assign drop = 16'(entry_q[7:0]) * 16'(between_q) + 16'd255;

  // Gives over, under and the quotient.
  function automatic logic [18:0] scale(input logic [29:0] product, input logic [3:0] by);
    logic lost;
    lost = ((product[28:15] ^ {14{product[29]}}) & ~(14'h3FFF >> by)) != '0;
    scale = {lost && !product[29], lost && product[29], 17'((product << by) >> 13)};
  endfunction

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      entry_q <= table_q[mantissa[13:8]];
      {st1_q, between_q, shift1_q} <= {point_i[47:16], mantissa[7:0], shift};
      behind_q <= {behind_q[1:0], enable_i && (point_i[15] || w == '0)};

      inverse_q <= enable_i ? entry_q[22:8] - 15'(drop[15:8]) : 15'h2000;
      {st2_q, shift2_q} <= {st1_q, enable_i ? shift1_q : 4'd0};

      s_q <= $signed(st2_q[31:16]) * $signed({1'b0, inverse_q});
      t_q <= $signed(st2_q[15:0]) * $signed({1'b0, inverse_q});
      shift3_q <= shift2_q;

      {over_o[1], under_o[1], s_o} <= scale(s_q, shift3_q) | {behind_q[2], 18'd0};
      {over_o[0], under_o[0], t_o} <= scale(t_q, shift3_q) | {behind_q[2], 18'd0};
    end
  end

  logic unused_fraction;
  assign unused_fraction = ^drop[7:0];

endmodule

`default_nettype wire
