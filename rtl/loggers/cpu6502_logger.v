// Writes a 6502's bus as a CSV for `goldpin check`: a row at each rising edge with cyc high and
// rst low. Plain Verilog-2001, for simulation only. All pins are active high.
`default_nettype none

module cpu6502_logger #(
    parameter PATH = "trace.csv"
) (
    input wire        clk,
    input wire [15:0] addr,
    input wire [7:0]  din, dout,
    input wire        we,
    // These may be left open, in a simulator that has Z.
    input wire        rst, cyc, nmi, irq, rdy, sync
);

  integer file;
  reg has_header = 1'b0;

  function is_open(input pin);
    is_open = pin !== 1'b0 && pin !== 1'b1 && pin !== 1'bx;
  endfunction

  // Chosen with the header, so that every row has the same columns.
  reg  [3:0] had;
  wire [3:0] has = has_header ? had : ~{is_open(nmi), is_open(irq), is_open(rdy), is_open(sync)};
  wire [7:0] bus_byte = we ? dout : din;

  initial begin
    file = $fopen(PATH, "w");
    if (file == 0) begin
      $display("%m: cannot write %0s", PATH);
      $finish;
    end
  end

  always @(posedge clk)
    if ((rst === 1'b0 || is_open(rst)) && (cyc === 1'b1 || is_open(cyc))) begin
      if (!has_header) begin
        $fwrite(file, "addr,data,we");
        if (has[3]) $fwrite(file, ",nmi");
        if (has[2]) $fwrite(file, ",irq");
        if (has[1]) $fwrite(file, ",rdy");
        if (has[0]) $fwrite(file, ",sync");
        $fwrite(file, "\n");
      end
      has_header <= 1'b1;
      had <= has;
      // An address of 0, x, 1 and 2 would read as 0x12.
      if (^addr === 1'bx) $fwrite(file, "xxxx");
      else $fwrite(file, "%h", addr);
      $fwrite(file, ",%h,%b", bus_byte, we);
      if (has[3]) $fwrite(file, ",%b", nmi);
      if (has[2]) $fwrite(file, ",%b", irq);
      if (has[1]) $fwrite(file, ",%b", rdy);
      if (has[0]) $fwrite(file, ",%b", sync);
      $fwrite(file, "\n");
      $fflush(file);
    end

endmodule

`default_nettype wire
