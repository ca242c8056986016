// The bundled CPU on a short loop, with the logger, for Icarus. irq and rdy are left open.
module bench;
  // ldx #$7F, txs; then inx, stx $10, lda $10, pha, bne back to inx
  localparam logic [8*11-1:0] PROGRAM = 88'hA27F_9A_E8_8610_A510_48_D0F8;

  logic clk = 0, rst = 1, nmi = 0, cyc, we, sync;
  logic [15:0] addr;
  logic [7:0] dout, memory[65536];
  wire [7:0] din = memory[addr];

  cpu6502_core u_cpu (.clk, .rst, .soft_rst(1'b0), .nmi, .irq(1'b0), .rdy(1'b1), .din, .cyc, .we,
                      .sync, .addr, .dout);
  cpu6502_logger u_logger (.clk, .rst, .cyc, .addr, .din, .dout, .we, .nmi, .sync);

  always #5 clk = !clk;
  always @(posedge clk) if (we && !rst) memory[addr] <= dout;

  initial begin
    $dumpfile("trace.vcd");
    $dumpvars(0, bench);
    for (int i = 0; i < 512; i++) memory[i] = 0;
    for (int i = 0; i < 11; i++) memory['hC000+i] = PROGRAM[8*(10-i)+:8];
    memory['hC00B] = 'hEA;
    {memory['hFFFD], memory['hFFFC]} = 16'hC000;
    #42 rst = 0;
    #2000 $finish;
  end
endmodule
