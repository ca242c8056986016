// The bundled CPU, until something ends its simulation. mishap.hex, in the working folder, says
// what and on which clock; clock 0 is time 0.
`default_nettype none

module mishap (
    input  logic        clk, rst, nmi, irq, rdy,
    input  logic [7:0]  din,
    output logic        cyc, we,
    output logic [15:0] addr,
    output logic [7:0]  dout
);

  localparam int Finish = 1, Stop = 2, Fatal = 3, Oscillate = 4, BadAddress = 5, Divide = 6;
  localparam int Abort = 7, Overflow = 8, Exit = 9, WrongAddress = 10;

  int plan[2];
  int clocks = 0;
  logic [15:0] right_addr;
  logic ring;
  wire is_due = clocks >= plan[1];

  task automatic happen;
    case (plan[0])
      Finish: $finish;
      Stop: $stop;
      Fatal: $fatal(1, "it is fatal");
      BadAddress: $c("*(volatile int *)8 = 0;");
      Divide: $c("std::raise(SIGFPE);");  // not every host traps a division by zero
      Abort: $c("std::abort();");
      Overflow: $c("for (;;) *(volatile char *)__builtin_alloca(999) = 0;");
      Exit: $c("std::exit(0);");
      default: ;
    endcase
  endtask

  initial begin
    $readmemh("mishap.hex", plan);
    if (plan[1] == 0) happen();
  end

  always @(posedge clk) begin
    clocks <= clocks + 1;
    if (clocks + 1 == plan[1]) happen();
  end

  assign ring = plan[0] == Oscillate && is_due && !ring;
  assign cyc = !ring;
  assign addr = right_addr ^ 16'(plan[0] == WrongAddress && is_due);

  cpu u_cpu (
      .clk_i(clk), .rst_i(rst), .soft_rst_i(1'b0), .ce_i(1'b1), .nmi_i(nmi), .irq_i(irq),
      .rdy_i(rdy), .din_i(din), .addr_o(right_addr), .dout_o(dout), .we_o(we)
  );

`systemc_imp_header
#include <csignal>
`verilog

endmodule

`default_nettype wire
