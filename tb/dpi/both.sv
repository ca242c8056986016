// Three checkers in one simulation. It ends when the RSP's script has, but not before +clocks=N.
module both;
  logic clk = 0, power_on = 1, is_done;
  int clocks = 2000;

  initial if (!$test$plusargs("no-clock")) forever #5 clk = !clk;

  initial begin
    void'($value$plusargs("clocks=%d", clocks));
    #102 power_on = $test$plusargs("held-in-reset") != 0;
    repeat (clocks) #10;
    if (!power_on && !$test$plusargs("no-clock")) wait (is_done);
    $finish;
  end

  cpu_bench cpu (.*);
  rsp_bench rsp (.*);
endmodule
