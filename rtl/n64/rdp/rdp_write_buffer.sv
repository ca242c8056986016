// The last 256 bytes drawn, in byte lanes and by address: room for the three segments in flight.
// Each byte keeps its write enable, and a halfword's hidden bits go with its second byte.
`default_nettype none

module rdp_write_buffer (
    input  logic        clk_i,

    // A step. Its hidden bits copy the low bit of each second byte, unless it has its own.
    input  logic [7:0]  address_i,
    input  logic [7:0]  occupies_i, enables_i,
    input  logic [63:0] data_i,
    input  logic        own_hidden_i,
    input  logic [1:0]  hidden_i,

    input  logic [4:0]  word_i,
    output logic [63:0] data_o,
    output logic [7:0]  hidden_o, enables_o
);

  logic [63:0] by_word, by_halfword, data;
  logic [7:0] occupies, enables;

  assign by_word = address_i[2] ? {data_i[31:0], data_i[63:32]} : data_i;
  assign by_halfword = address_i[1] ? {by_word[15:0], by_word[63:16]} : by_word;
  assign data = address_i[0] ? {by_halfword[7:0], by_halfword[63:8]} : by_halfword;
  assign occupies = 8'({occupies_i, occupies_i} >> address_i[2:0]);
  assign enables = 8'({enables_i, enables_i} >> address_i[2:0]);

  for (genvar lane = 0; lane < 8; lane++) begin : g_lane
    localparam int Bits = lane % 2 == 1 ? 11 : 9;

    logic [Bits-1:0] bytes_q[32];
    logic [Bits-1:0] entry;
    logic [4:0] word;

    assign word = 5'((address_i + 8'(7 - lane)) >> 3);

    always_ff @(posedge clk_i) begin
      if (occupies[7-lane])
        bytes_q[word] <= Bits'({own_hidden_i ? hidden_i : {2{data[56-8*lane]}}, enables[7-lane],
                                data[63-8*lane-:8]});
    end

    assign entry = bytes_q[word_i];
    assign {enables_o[7-lane], data_o[63-8*lane-:8]} = entry[8:0];
    if (lane % 2 == 1) begin : g_hidden
      assign hidden_o[7-lane+:2] = entry[10:9];
    end
  end

endmodule

`default_nettype wire
