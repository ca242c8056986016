// An RSP whose host follows +script=FILE. A line is a letter and two numbers in hex:
//   w ADDR DATA  write        u ADDR MASK  read until those bits are 0     h 0 0  wait for `halted`
//   d 0 CLOCKS   delay        m ADDR DATA  set eight bytes of RDRAM        r 0 0  reset
//   b ADDR DATA  write, unseen by the checker
//   q 0 0        from now on, it sees `su_valid` low
//   f 0 MASK     from now on, the checker sees those bits of `su_value` flipped
module rsp_bench (input logic clk, power_on, output logic is_done = 0);
  logic resets = 0, host_we = 0, host_rd = 0, host_ready, halted, irq, rdram_rd, rdram_wr;
  logic su_valid, vu_valid;
  logic [19:0] host_addr = 0;
  logic [31:0] host_wdata = 0, host_rdata, su_value, flipped = 0;
  logic [23:0] rdram_addr;
  logic [63:0] rdram_dout, rdram[1 << 20];
  logic [11:0] su_pc, su_addr, vu_pc;
  logic [4:0] su_reg;
  logic [15:0] su_mask, vco, vcc;
  logic [7:0] vu_mask, vce;
  logic [127:0] su_data, vu_data, acc_high, acc_mid, acc_low;
  logic was_taken = 0, is_hidden = 0, is_quiet = 0;

  wire rst = power_on || resets;
  wire [63:0] rdram_din = rdram_addr[23] ? '0 : rdram[rdram_addr[22:3]];

  always @(posedge clk) begin
    if (rdram_wr && !rst && !rdram_addr[23]) rdram[rdram_addr[22:3]] = rdram_dout;
    was_taken <= (host_we || host_rd) && host_ready;
  end

  task automatic access(logic writes, logic [19:0] addr, logic [31:0] data);
    {host_we, host_rd, host_addr, host_wdata} = {writes, !writes, addr, data};
    do @(negedge clk); while (!was_taken);
    {host_we, host_rd} = '0;
  endtask

  string path;
  int script;
  byte letter;
  logic [63:0] where, what;

  initial begin
    if ($value$plusargs("script=%s", path)) script = $fopen(path, "r");
    do @(negedge clk); while (power_on);
    while ($fscanf(script, " %c %h %h", letter, where, what) == 3) begin
      case (letter)
        "w": access(1'b1, where[19:0], what[31:0]);
        "b": begin
          is_hidden = 1'b1;
          access(1'b1, where[19:0], what[31:0]);
          is_hidden = 1'b0;
        end
        "u": do access(1'b0, where[19:0], '0); while (|(host_rdata & what[31:0]));
        "h": do @(negedge clk); while (!halted);
        "d": repeat (what[31:0]) @(negedge clk);
        "m": rdram[where[22:3]] = what;
        "q": is_quiet = 1'b1;
        "f": flipped = what[31:0];
        default: begin
          resets = 1'b1;
          repeat (8) @(negedge clk);
          resets = 1'b0;
        end
      endcase
    end
    is_done = 1'b1;
  end

  rsp_core core (
      .*, .dp_rd(), .dp_we(), .dp_reg(), .dp_wdata(), .dp_rdata('0), .xbus_rd(1'b0), .xbus_addr('0),
      .xbus_rdata());
  goldpin_rsp_checker watch (
      .*, .host_we(host_we && !is_hidden), .su_valid(su_valid && !is_quiet), .su_value(su_value ^ flipped));
endmodule
