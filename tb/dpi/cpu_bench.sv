// A CPU on 64 KiB of RAM from +memory=FILE, with two checkers: one on every pin, and one on the bus
// alone. Each of +nmi, +irq, +stall and +reset is the first cycle of a pulse of six.
module cpu_bench (input logic clk, power_on);
  logic cyc, we, sync, has_begun = 0;
  logic [15:0] addr, pc;
  logic [7:0] dout, a, x, y, s, p, memory[65536];
  int cycle = 0, nmi_at = -9, irq_at = -9, stall_at = -9, reset_at = -9;
  string path;

  function automatic logic pulse(int now, int first);
    return now >= first && now < first + 6;
  endfunction

  wire [7:0] din = we ? dout : memory[addr];
  wire nmi = pulse(cycle, nmi_at), irq = pulse(cycle, irq_at), rdy = !pulse(cycle, stall_at);
  wire rst = power_on || pulse(cycle, reset_at), soft_rst = 1'b0;

  initial begin
    if ($value$plusargs("memory=%s", path)) $readmemh(path, memory);
    void'($value$plusargs("nmi=%d", nmi_at));
    void'($value$plusargs("irq=%d", irq_at));
    void'($value$plusargs("stall=%d", stall_at));
    void'($value$plusargs("reset=%d", reset_at));
  end

  always @(posedge clk) begin
    if (we && !rst) memory[addr] <= dout;
    if (has_begun || (!rst && sync && addr == {memory[16'hFFFD], memory[16'hFFFC]})) begin
      has_begun <= 1'b1;
      cycle <= cycle + 1;
    end
  end

  cpu6502_core core (.*);
  goldpin_cpu6502_checker all_pins (.*);
  goldpin_cpu6502_checker #(.OPEN("soft_rst cyc nmi irq rdy sync pc a x y s p")) bus_alone (
      .*, .soft_rst(), .cyc(), .nmi(), .irq(), .rdy(), .sync(), .pc(), .a(), .x(), .y(), .s(), .p());
endmodule
