// The command FIFO. It is filled by one burst when it is empty, and no command is running.
`default_nettype none

module rdp_fetch (
    input  logic        clk_i, rst_i,

    input  logic [20:0] current_i, limit_i,
    input  logic        xbus_i, freeze_i, flush_i, running_i,
    output logic        fetching_o, will_fetch_o,
    output logic [4:0]  fetched_o,

    output logic        mem_valid_o, mem_last_o, mem_dmem_o,
    output logic [20:0] mem_word_o,
    input  logic        mem_ready_i, mem_rvalid_i,
    input  logic [63:0] mem_rdata_i,

    output logic        holds_word_o, takes_word_o,
    output logic [63:0] word_o
);

  localparam int FifoWords = 16;

  logic [63:0] fifo_q[FifoWords];
  logic [4:0] words_q, unsent_q, filled_q, taken_q, words;
  logic [20:0] remaining;
  logic free, begins, ends;

  assign free = !fetching_o && !running_i && !freeze_i;
  assign holds_word_o = taken_q != filled_q;
  assign takes_word_o = free && holds_word_o;
  assign word_o = fifo_q[taken_q[3:0]];

  assign remaining = limit_i - current_i;
  assign words = remaining < 21'(FifoWords) ? remaining[4:0] : 5'(FifoWords);
  assign begins = free && !holds_word_o && current_i < limit_i && !flush_i;
  assign ends = fetching_o && mem_rvalid_i && filled_q + 5'd1 == words_q;
  assign will_fetch_o = begins || (fetching_o && !ends);
  assign fetched_o = ends ? words_q : '0;

  assign mem_valid_o = unsent_q != '0;
  assign mem_last_o = unsent_q == 5'd1;

  always_ff @(posedge clk_i) begin
    fetching_o <= will_fetch_o;
    if (takes_word_o) taken_q <= taken_q + 5'd1;
    if (begins) begin
      {words_q, unsent_q, filled_q, taken_q} <= {words, words, 10'd0};
      {mem_word_o, mem_dmem_o} <= {current_i, xbus_i};
    end
    if (mem_valid_o && mem_ready_i) begin
      mem_word_o <= mem_word_o + 21'd1;
      unsent_q <= unsent_q - 5'd1;
    end
    if (fetching_o && mem_rvalid_i) begin
      fifo_q[filled_q[3:0]] <= mem_rdata_i;
      filled_q <= filled_q + 5'd1;
    end
    if (rst_i) {fetching_o, unsent_q, filled_q, taken_q} <= '0;
  end

endmodule

`default_nettype wire
