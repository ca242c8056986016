// The blender's non-restoring divider: a bit of the quotient from each of eight adders, in two
// stages. As on a console, the remainder keeps only three bits, so a divisor over 8 can go wrong.
`default_nettype none

module rdp_blend_divide (
    input  logic        clk_i,
    input  logic [10:0] dividend_i,
    input  logic [3:0]  divisor_i,
    output logic [7:0]  quotient_o
);

  // Brings down four bits. Gives the remainder, and four bits of the quotient.
  function automatic logic [6:0] divide(input logic [2:0] remainder, input logic fitted,
                                        input logic [3:0] digits, divisor);
    logic [3:0] quotient;
    logic [2:0] rest;
    logic fits, unused_top;
    {fits, rest} = {fitted, remainder};
    for (int i = 3; i >= 0; i--) begin
      {fits, unused_top, rest} = {1'b0, rest, digits[i]} + {1'b0, divisor ^ {4{fits}}} + 5'(fits);
      quotient[i] = fits;
    end
    divide = {rest, quotient};
  endfunction

  logic [3:0] high_q, digits_q, divisor_q;
  logic [2:0] remainder_q;

  always_ff @(posedge clk_i) begin
    {remainder_q, high_q} <=
        divide(dividend_i[10:8] - divisor_i[2:0], 1'b0, dividend_i[7:4], divisor_i);
    {digits_q, divisor_q} <= {dividend_i[3:0], divisor_i};

    quotient_o <= {high_q, 4'(divide(remainder_q, high_q[0], digits_q, divisor_q))};
  end

endmodule

`default_nettype wire
