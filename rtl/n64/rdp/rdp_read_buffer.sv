// Two segments as they were read from memory, in byte lanes, so that a step can start anywhere.
`default_nettype none

module rdp_read_buffer (
    input  logic        clk_i,

    input  logic        returns_i, returned_slot_i,
    input  logic [3:0]  returned_word_i,
    input  logic [63:0] data_i,
    input  logic [7:0]  hidden_i,

    input  logic        slot_i,
    input  logic [6:0]  address_i,
    output logic [63:0] data_o,
    output logic [1:0]  hidden_o  // of the first two bytes
);

  logic [63:0] data;
  logic [7:0] hidden;

  for (genvar lane = 0; lane < 8; lane++) begin : g_lane
    logic [8:0] bytes_q[32];
    logic [3:0] word;

    // The lanes before the first byte's are in the next word.
    assign word = 4'((address_i + 7'(7 - lane)) >> 3);
    assign {hidden[7-lane], data[63-8*lane-:8]} = bytes_q[{slot_i, word}];

    always_ff @(posedge clk_i) begin
      if (returns_i)
        bytes_q[{returned_slot_i, returned_word_i}] <= {hidden_i[7-lane], data_i[63-8*lane-:8]};
    end
  end

  logic [63:0] by_word, by_halfword;

  assign by_word = address_i[2] ? {data[31:0], data[63:32]} : data;
  assign by_halfword = address_i[1] ? {by_word[47:0], by_word[63:48]} : by_word;
  assign data_o = address_i[0] ? {by_halfword[55:0], by_halfword[63:56]} : by_halfword;
  assign hidden_o = hidden[{~address_i[2:1], 1'b0}+:2];

endmodule

`default_nettype wire
