// Stages 18 and 19. Each channel makes a base plus two products, which serves for the three-point
// filter, for the mean of four texels, and for the conversion from YUV.
`default_nettype none

module rdp_filter (
    input  logic        clk_i, advance_i,

    input  logic        filters_i, mid_texel_i,
    input  logic        converts_last_i,  // takes base and weights from the first cycle's texel
    input  logic [35:0] convert_i,        // K0 to K3

    input  logic [35:0] texel0_i, texel1_i, texel2_i, texel3_i,
    input  logic [4:0]  s_fraction_i, chroma_fraction_i, t_fraction_i,
    input  logic        crosses_i,  // blue and alpha come from the opposite corners

    output logic [35:0] texel_o
);

  logic [35:0] corners;
  logic converts_last_q;

  always_ff @(posedge clk_i) if (advance_i) converts_last_q <= converts_last_i;

  for (genvar channel = 0; channel < 4; channel++) begin : g_channel
    localparam int Top = 35 - 9 * channel;

    logic [8:0] t0, t1, t2, t3, corner, to_first, to_second;
    logic [9:0] times_u, times_v;
    logic [4:0] s_fraction;
    logic crosses, upper, centered;

    assign crosses = channel >= 2 && crosses_i;
    assign t0 = crosses ? texel3_i[Top-:9] : texel0_i[Top-:9];
    assign t1 = crosses ? texel2_i[Top-:9] : texel1_i[Top-:9];
    assign t2 = crosses ? texel1_i[Top-:9] : texel2_i[Top-:9];
    assign t3 = crosses ? texel0_i[Top-:9] : texel3_i[Top-:9];

    assign s_fraction = channel < 2 ? chroma_fraction_i : s_fraction_i;
    assign upper = 6'(s_fraction) + 6'(t_fraction_i) >= 6'd32;
    assign centered = filters_i && mid_texel_i && s_fraction == 5'd16 && t_fraction_i == 5'd16;
    assign corner = upper ? t3 : t0;
    assign corners[Top-:9] = corner;
    assign to_first = (upper ? t2 : t1) - corner;
    assign to_second = (upper ? t1 : t2) - corner;

    assign times_u = channel == 1 ? {convert_i[26:18], 1'b1} :
                     channel == 2 ? {convert_i[8:0], 1'b1} : '0;
    assign times_v = channel == 0 ? {convert_i[35:27], 1'b1} :
                     channel == 1 ? {convert_i[17:9], 1'b1} : '0;

    function automatic logic [8:0] weigh(input logic [4:0] fraction, input logic back, mean);
      weigh = mean ? 9'd64 : {1'b0, back ? -fraction : fraction, 3'd0};
    endfunction

    logic signed [9:0] first_q, second_q;
    logic [8:0] base_q, first_weight_q, second_weight_q, opposite_q, base;
    logic signed [8:0] first_weight, second_weight;
    logic signed [16:0] products;

    assign {first_weight, second_weight, base} =
        converts_last_q ? texel_o[35:9] : {first_weight_q, second_weight_q, base_q};
    assign products = first_weight * first_q + second_weight * second_q;

    always_ff @(posedge clk_i) begin
      if (advance_i) begin
        if (filters_i) begin
          {first_q, second_q} <= {to_first[8], to_first, to_second[8], to_second};
          first_weight_q <= weigh(s_fraction, upper, centered);
          second_weight_q <= weigh(t_fraction_i, upper, centered);
          base_q <= corner;
        end else begin
          {first_q, second_q} <= {times_u, times_v};
          {first_weight_q, second_weight_q, base_q} <= corners[35:9];
        end
        opposite_q <= centered ? t0 - t3 : '0;

        texel_o[Top-:9] <=
            9'((17'(products) + {base, 8'h80} + {{2{opposite_q[8]}}, opposite_q, 6'd0}) >> 8);
      end
    end
  end

  logic unused_alpha;
  assign unused_alpha = ^corners[8:0];

endmodule

`default_nettype wire
