// Half of TMEM: four banks of 256 halfwords. Of the four reads, the first to want a bank chooses
// its row. Only copy mode can ask one bank for two rows, and a console then does the same.
`default_nettype none

module rdp_tmem_half (
    input  logic        clk_i,

    input  logic        read_i,
    input  logic [39:0] addresses_i,  // of halfwords
    output logic [63:0] data_o,

    // By bank.
    input  logic [3:0]  write_i,
    input  logic [31:0] write_rows_i,
    input  logic [63:0] write_data_i
);

  logic [63:0] by_bank;

  for (genvar bank = 0; bank < 4; bank++) begin : g_bank
    logic [15:0] halfwords_q[256];
    logic [15:0] read_q;
    logic [7:0] row;

    // Block RAM powers up as zeros, and Yosys 0.23 builds a memory with contents from flip-flops.
`ifndef SYNTHESIS
    initial for (int i = 0; i < 256; i++) halfwords_q[i] = '0;
`endif

    assign row = addresses_i[31:30] == 2'(bank) ? addresses_i[39:32] :
                 addresses_i[21:20] == 2'(bank) ? addresses_i[29:22] :
                 addresses_i[11:10] == 2'(bank) ? addresses_i[19:12] : addresses_i[9:2];

    always_ff @(posedge clk_i) begin
      if (write_i[3-bank]) halfwords_q[write_rows_i[31-8*bank-:8]] <= write_data_i[63-16*bank-:16];
      if (read_i) read_q <= halfwords_q[row];
    end

    assign by_bank[16*bank+:16] = read_q;
  end

  for (genvar texel = 0; texel < 4; texel++) begin : g_texel
    logic [1:0] bank_q;
    always_ff @(posedge clk_i) if (read_i) bank_q <= addresses_i[10*texel+:2];
    assign data_o[16*texel+:16] = by_bank[{bank_q, 4'd0}+:16];
  end

endmodule

`default_nettype wire
