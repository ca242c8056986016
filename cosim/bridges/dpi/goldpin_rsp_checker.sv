// Watches an RSP through the pins of the rsp socket, and compares it with Goldpin's model.
// All are active high, and sampled at each rising edge of clk.

// verilator lint_off TIMESCALEMOD
module goldpin_rsp_checker #(
    parameter string OPTIONS = "",  // those of `goldpin check`
    parameter string OPEN = ""      // the optional pins that are not connected
) (
    input wire         clk, halted, host_we, host_rd, rdram_rd, rdram_wr, su_valid, vu_valid,
    input wire [19:0]  host_addr,
    input wire [23:0]  rdram_addr,
    input wire [63:0]  rdram_din, rdram_dout,
    input wire [31:0]  host_wdata, su_value,
    input wire [11:0]  su_pc, vu_pc,
    input wire [4:0]   su_reg,
    // Optional
    input wire         rst, host_ready, irq,
    input wire [11:0]  su_addr,
    input wire [15:0]  su_mask, vco, vcc,
    input wire [7:0]   vu_mask, vce,
    input wire [127:0] su_data, vu_data, acc_high, acc_mid, acc_low
);

  localparam string SOCKET = "rsp";
  localparam string NAMES = {
    "halted host_we host_rd rdram_rd rdram_wr su_valid vu_valid host_addr rdram_addr ",
    "rdram_din rdram_dout host_wdata su_value su_pc vu_pc su_reg ",
    "rst? host_ready? irq? su_addr? su_mask? vco? vcc? vu_mask? vce? ",
    "su_data? vu_data? acc_high? acc_mid? acc_low?"};

  function automatic logic [1023:0] pins();
    return 1024'({
      halted, host_we, host_rd, rdram_rd, rdram_wr, su_valid, vu_valid, host_addr, rdram_addr,
      rdram_din, rdram_dout, host_wdata, su_value, su_pc, vu_pc, su_reg,
      rst, host_ready, irq, su_addr, su_mask, vco, vcc, vu_mask, vce,
      su_data, vu_data, acc_high, acc_mid, acc_low});
  endfunction

  `include "goldpin_checker.svh"

endmodule
