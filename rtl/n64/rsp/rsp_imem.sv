// IMEM: 4 KiB as a bank of even words and a bank of odd words, so that fetch gets any two in a row.
// Each word is stored with a bit that says whether it is the vector unit's, which RD needs first.
`default_nettype none

module rsp_imem (
    input  logic        clk_i,

    input  logic [9:0]  pc_i,
    input  logic [8:0]  even_row_i,  // of the next word, if the PC is odd
    output logic [31:0] first_o, second_o,
    output logic [1:0]  are_vector_o,

    // The side of DMA and the host: an aligned doubleword, written by words.
    input  logic        bus_enable_i,
    input  logic [8:0]  bus_addr_i,
    input  logic [1:0]  bus_write_i,
    input  logic [63:0] bus_data_i,
    output logic [63:0] bus_data_o
);

  localparam logic [6:0] VectorOpcode = 7'b010010_1;

  logic [63:0] fetched_q;
  logic [1:0] are_vector_q;
  logic odd_q;

  for (genvar bank = 0; bank < 2; bank++) begin : g_bank
    localparam int Low = 32 - 32 * bank;

    logic [32:0] words_q[512];
    logic [31:0] word;
    logic [8:0] row;

    initial for (int i = 0; i < 512; i++) words_q[i] = '0;

    assign row = bank == 0 ? even_row_i : pc_i[9:1];
    assign word = bus_data_i[Low+:32];

    always_ff @(posedge clk_i) begin
      {are_vector_q[1-bank], fetched_q[Low+:32]} <= words_q[row];
      if (bus_enable_i) begin
        if (bus_write_i[1-bank]) words_q[bus_addr_i] <= {word[31:25] == VectorOpcode, word};
        bus_data_o[Low+:32] <= 32'(words_q[bus_addr_i]);
      end
    end
  end

  always_ff @(posedge clk_i) odd_q <= pc_i[0];

  assign first_o = odd_q ? fetched_q[31:0] : fetched_q[63:32];
  assign second_o = odd_q ? fetched_q[63:32] : fetched_q[31:0];
  assign are_vector_o = odd_q ? {are_vector_q[0], are_vector_q[1]} : are_vector_q;

endmodule

`default_nettype wire
