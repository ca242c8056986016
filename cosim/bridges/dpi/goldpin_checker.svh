// The body of a checker: it hands pins() to libgoldpin-dpi at each rising edge of `clk`, and ends
// the simulation when that reports a failure. NAMES lists them from the top down, each as wide as
// in the SOCKET, and an optional one with a `?`.

import "DPI-C" function chandle goldpin_open(
    input string name, input string socket, input string options, input string names, input string open);
import "DPI-C" function int goldpin_clock(input chandle handle, input logic [1023:0] values);
import "DPI-C" function int goldpin_close(input chandle handle);

function automatic string with_plusarg(input string socket, input string options);
  string more;
  if ($value$plusargs({"goldpin-", socket, "=%s"}, more)) return {options, " ", more};
  return options;
endfunction

// Not in an initial block, which might run after a first edge at time 0.
chandle handle = goldpin_open($sformatf("%m"), SOCKET, with_plusarg(SOCKET, OPTIONS), NAMES, OPEN);

always @(posedge clk) if (goldpin_clock(handle, pins()) != 0) $fatal(1, "goldpin: failed; see above");

final if (goldpin_close(handle) != 0) $fatal(1, "goldpin: failed; see above");
