// The vendor RAMs in several shapes, for tb/tests/vhdl_test.c.
module rams (
    input  logic        clk, rst, write_a, write_b, enable,
    input  logic [1:0]  bytes,
    input  logic [3:0]  address_a, address_b,
    input  logic [15:0] data,
    output logic [15:0] wide, simple, distributed, from_hex, taps,
    output logic [7:0]  narrow, shifted,
    output logic [11:0] from_mif
);
  altsyncram #(
      .width_a(16), .widthad_a(3), .width_byteena_a(2), .byte_size(8), .width_b(8), .widthad_b(4),
      .read_during_write_mode_port_a("NEW_DATA_WITH_NBE_READ"),
      .read_during_write_mode_port_b("OLD_DATA"), .clock_enable_input_b("BYPASS")
  ) u_mixed (
      .clock0(clk), .clock1(clk), .clocken0(enable), .clocken1(enable), .address_a(address_a[2:0]),
      .address_b, .data_a(data), .data_b(data[7:0]), .wren_a(write_a), .wren_b(write_b),
      .byteena_a(bytes), .q_a(wide), .q_b(narrow));

  altsyncram u_simple (.clock0(clk), .aclr0(rst), .address_a, .address_b, .data_a(data),
                       .wren_a(write_a), .rden_b(enable), .q_b(simple));
  defparam u_simple.operation_mode = "DUAL_PORT", u_simple.address_reg_b = "CLOCK0",
      u_simple.width_a = 16, u_simple.widthad_a = 4, u_simple.width_b = 16, u_simple.widthad_b = 4,
      u_simple.outdata_reg_b = "CLOCK0", u_simple.outdata_aclr_b = "CLEAR0";

  altsyncram #(.operation_mode("ROM"), .width_a(12), .widthad_a(4), .init_file("rom.mif")) u_mif (
      .clock0(clk), .address_a, .q_a(from_mif));
  altdpram #(.width(16), .widthad(4), .rdaddress_reg("INCLOCK"), .lpm_file("rom.hex")) u_hex (
      .inclock(clk), .rdaddress(address_a), .q(from_hex));

  altdpram #(
      .width(16), .widthad(4), .width_byteena(2), .rdaddress_reg("UNREGISTERED"),
      .rdcontrol_reg("UNREGISTERED")
  ) u_distributed (.inclock(clk), .wren(write_a), .byteena(bytes), .data, .wraddress(address_a),
                   .rdaddress(address_b), .q(distributed));

  altshift_taps #(.width(8), .number_of_taps(2), .tap_distance(3)) u_shift (
      .clock(clk), .clken(enable), .aclr(rst && write_a && write_b), .shiftin(data[7:0]),
      .shiftout(shifted), .taps);
endmodule
