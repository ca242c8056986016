// OAM DMA and the DMC's. They can halt the CPU only on a read, and they read only in gets. A halted
// CPU goes on reading in every cycle that neither takes.
`default_nettype none

module dma (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        ce_i,
    input  logic        put_i,
    // The CPU
    input  logic        may_halt_i,
    input  logic        cpu_we_i,
    output logic        cpu_rdy_o,
    // What is asked for
    input  logic        oam_start_i,  // a write to $4014
    input  logic        wants_sample_i,
    input  logic [15:0] sample_addr_i,
    output logic        fetch_o,      // this cycle reads the sample
    // The bus
    input  logic [7:0]  data_i,
    output logic        owns_bus_o,
    output logic [15:0] addr_o,
    output logic [7:0]  dout_o,
    output logic        we_o
);

  typedef enum logic [1:0] {OamIdle, OamHalting, OamGet, OamPut} oam_state_e;
  typedef enum logic [1:0] {DmcHalting, DmcDummy, DmcGet} dmc_state_e;

  oam_state_e oam_q;
  dmc_state_e dmc_q;
  logic [7:0] page_q, index_q;
  logic dmc_asks, halted, oam_reads;

  // Until its dummy cycle is over, the DMC can still abort.
  assign dmc_asks = wants_sample_i || dmc_q == DmcGet;
  assign cpu_rdy_o = !(may_halt_i && (dmc_asks || oam_q != OamIdle));
  assign halted = !cpu_rdy_o && !cpu_we_i;

  assign fetch_o = dmc_q == DmcGet && !put_i;
  assign oam_reads = oam_q == OamGet && !put_i && !fetch_o;
  assign we_o = oam_q == OamPut;
  assign owns_bus_o = fetch_o || oam_reads || we_o;
  assign addr_o = fetch_o ? sample_addr_i : we_o ? 16'h2004 : {page_q, index_q};

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      dmc_q <= DmcHalting;
    end else if (ce_i) begin
      if (fetch_o || !dmc_asks) dmc_q <= DmcHalting;
      else if (halted && dmc_q == DmcHalting) dmc_q <= DmcDummy;
      else if (halted) dmc_q <= DmcGet;
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      oam_q <= OamIdle;
      {page_q, index_q, dout_o} <= '0;
    end else if (ce_i) begin
      if (oam_start_i) page_q <= data_i;
      case (oam_q)
        OamIdle: if (oam_start_i) oam_q <= OamHalting;
        OamHalting: if (halted) oam_q <= OamGet;
        OamGet: begin
          dout_o <= data_i;
          if (oam_reads) oam_q <= OamPut;
        end
        default: begin
          index_q <= index_q + 8'd1;
          if (&index_q) oam_q <= OamIdle;
          else oam_q <= OamGet;
        end
      endcase
    end
  end

endmodule

`default_nettype wire
