// Serves the RDP's fetches from DMEM, with the timing that docs/rdp-schedule.md gives them: a burst
// waits one cycle, and a word comes back three cycles after it is accepted.
`default_nettype none

module rcp_xbus (
    input  logic        clk_i, rst_i,

    input  logic        valid_i, last_i,
    input  logic [11:0] addr_i,
    output logic        ready_o, rvalid_o,
    output logic [63:0] rdata_o,

    output logic        dmem_rd_o,
    output logic [11:0] dmem_addr_o,
    input  logic [63:0] dmem_rdata_i
);

  logic dmem_answers_q;

  always_ff @(posedge clk_i) begin
    ready_o <= valid_i && !(ready_o && last_i);
    {dmem_rd_o, dmem_addr_o} <= {valid_i && ready_o, addr_i};
    dmem_answers_q <= dmem_rd_o;
    {rvalid_o, rdata_o} <= {dmem_answers_q, dmem_rdata_i};
    if (rst_i) {ready_o, dmem_rd_o, dmem_answers_q, rvalid_o} <= '0;
  end

endmodule

`default_nettype wire
