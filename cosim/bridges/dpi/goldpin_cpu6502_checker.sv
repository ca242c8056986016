// Watches a 6502 through the pins of the cpu6502 socket, and compares it with Goldpin's model.
// All are active high, and sampled at each rising edge of clk.

// verilator lint_off TIMESCALEMOD
module goldpin_cpu6502_checker #(
    parameter string OPTIONS = "",  // those of `goldpin check`
    parameter string OPEN = ""      // the optional pins that are not connected
) (
    input wire        clk, we,
    input wire [15:0] addr,
    input wire [7:0]  din, dout,
    // Optional
    input wire        rst, soft_rst, cyc, nmi, irq, rdy, sync,
    input wire [15:0] pc,
    input wire [7:0]  a, x, y, s, p
);

  localparam string SOCKET = "cpu6502";
  localparam string NAMES = "we addr din dout rst? soft_rst? cyc? nmi? irq? rdy? sync? pc? a? x? y? s? p?";

  function automatic logic [1023:0] pins();
    return 1024'({we, addr, din, dout, rst, soft_rst, cyc, nmi, irq, rdy, sync, pc, a, x, y, s, p});
  endfunction

  `include "goldpin_checker.svh"

endmodule
