// An RDP with a schedule of its own and no optional port: register writes land late, memory
// requests wait in a buffer and go out one word at a time, and `irq` lasts four clocks.
// For the tests, the No-op 00FA17FA17FA17nn, with nn from below, makes it go wrong from then on.
`default_nettype none

module own_rdp (
    input  logic        clk, rst, host_we,
    input  logic [4:0]  host_addr,
    input  logic [31:0] host_wdata,
    output logic [31:0] host_rdata,
    output logic        irq, mem_valid, mem_we, mem_dmem,
    output logic [23:0] mem_addr,
    output logic [63:0] mem_wdata,
    output logic [7:0]  mem_whidden, mem_wmask,
    input  logic        mem_ready, mem_rvalid,
    input  logic [63:0] mem_rdata,
    input  logic [7:0]  mem_rhidden
);

  localparam logic [7:0] WritesAstray = 1, NeverInterrupts = 2, InterruptsEarly = 3;
  // Each write goes out twice, at first with other hidden bits; and red comes out wrong,
  // as do the hidden bits of blue.
  localparam logic [7:0] SplitsWrites = 4;

  logic [37:0] late_q[4];
  logic [3:0] irq_q;
  logic [7:0] fault_q;
  logic valid, we, dmem, inner_irq, cmd_valid, repeats_q;
  logic [23:0] addr;
  logic [63:0] wdata, cmd_word;
  logic [7:0] whidden, wmask;

  wire late_we = late_q[3][37];
  wire ready = !mem_valid;

  assign irq = fault_q == InterruptsEarly || (irq_q != '0 && fault_q != NeverInterrupts);

  always_ff @(posedge clk) begin
    late_q <= '{{host_we, host_addr, host_wdata}, late_q[0], late_q[1], late_q[2]};
    irq_q <= {irq_q[2:0], inner_irq};
    if (cmd_valid && cmd_word[63:8] == 56'h00_FA17_FA17_FA17) fault_q <= cmd_word[7:0];
    if (mem_ready) {mem_valid, repeats_q} <= {repeats_q, 1'b0};
    if (mem_ready && repeats_q) mem_whidden <= ~mem_whidden;
    if (ready) begin
      {mem_valid, mem_we, mem_dmem, mem_wdata, mem_whidden, mem_wmask} <=
          {valid, we, dmem, wdata, whidden, wmask};
      mem_addr <= we && fault_q == WritesAstray ? addr - 24'h1000 : addr;
      if (valid && we && fault_q == SplitsWrites) begin
        {repeats_q, mem_whidden} <= {1'b1, ~whidden};
        if (wdata[15:0] == 16'hF801) mem_wdata <= {4{16'hF803}};
        if (wdata[15:0] == 16'h003F) mem_whidden <= whidden;
      end
    end
    if (rst) {mem_valid, repeats_q, irq_q, fault_q} <= '0;
  end

  rdp_core u_rdp (
      .clk, .rst, .host_we(late_we), .host_addr(late_we ? late_q[3][36:32] : host_addr),
      .host_wdata(late_q[3][31:0]), .host_rdata, .irq(inner_irq), .mem_valid(valid), .mem_we(we),
      .mem_last(), .mem_dmem(dmem), .mem_addr(addr), .mem_wdata(wdata), .mem_whidden(whidden),
      .mem_wmask(wmask), .mem_ready(ready), .mem_rvalid, .mem_rdata, .mem_rhidden, .cmd_valid,
      .cmd_word, .status()
  );

endmodule

`default_nettype wire
