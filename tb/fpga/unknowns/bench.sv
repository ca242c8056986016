// Replays the pins that record.c wrote, on a core that starts as X. Once reset has ended, each
// output must be what was recorded, in every bit that EXEMPTIONS does not take out of NAME_matters.
`default_nettype none

module bench;
  logic clk, was_reset;
  int file, clocks;
  string path;

  `define INPUT(name, bits, row_end)
  `define OUTPUT(name, bits, row_end)
  `include `PINS
  logic [8*`ROW_BYTES-1:0] row;
  `undef INPUT
  `undef OUTPUT

  `define RECORDED(bits, row_end) row[8*(`ROW_BYTES-row_end)+:bits]
  `define INPUT(name, bits, row_end) wire [bits-1:0] name = `RECORDED(bits, row_end);
  `define OUTPUT(name, bits, row_end) \
    wire [bits-1:0] name; \
    tri1 [bits-1:0] name``_matters; \
    wire [bits-1:0] name``_wanted = `RECORDED(bits, row_end); \
    wire name``_differs = ((name ^ name``_wanted) & name``_matters) !== '0;
  `include `PINS
  `undef INPUT
  `undef OUTPUT

  `CORE core (.*);
  // An address that is itself unknown excuses nothing.
  `define UNWRITTEN(memory, index) (^(index) !== 1'bx && memory[index] === 'x)
  `include `EXEMPTIONS

  `define INPUT(name, bits, row_end)
  `define OUTPUT(name, bits, row_end) \
    if (name``_differs) \
      $fatal(0, "%s is %h, not %h, %0d clocks after reset", `"name`", name, name``_wanted, clocks);

  initial begin
    if ($value$plusargs("rows=%s", path)) file = $fopen(path, "rb");
    {clk, was_reset} = '0;
    #1;
    while ($fread(row, file) == `ROW_BYTES) begin
      #1;
      if (rst) was_reset = 1'b1;
      else if (was_reset) begin
        `include `PINS
        clocks++;
      end
      clk = 1'b1;
      #1 clk = 1'b0;
    end
    if (clocks == 0) $fatal(0, "nothing was compared");
    $display("%0d clocks", clocks);
    $finish(0);
  end
endmodule

`default_nettype wire
