module example;
  logic clk = 0, rst = 1, we, sync;
  logic [15:0] addr;
  logic [7:0] dout, memory[65536];
  wire [7:0] din = memory[addr];

  always #5 clk = !clk;
  always @(posedge clk) if (we) memory[addr] <= dout;

  initial begin
    $readmemh("program.hex", memory);
    #100 rst = 0;
    #100000 $finish;
  end

  cpu6502_core cpu (
      .clk, .rst, .addr, .din, .dout, .we, .sync, .soft_rst(1'b0), .nmi(1'b0), .irq(1'b0), .rdy(1'b1),
      .cyc(), .pc(), .a(), .x(), .y(), .s(), .p());

  goldpin_cpu6502_checker #(.OPEN("soft_rst cyc pc a x y s p")) watch (
      .clk, .rst, .addr, .din, .dout, .we, .sync, .nmi(1'b0), .irq(1'b0), .rdy(1'b1),
      .soft_rst(), .cyc(), .pc(), .a(), .x(), .y(), .s(), .p());
endmodule
