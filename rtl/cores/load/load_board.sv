// For --from-frame, and for simulation only: as power-on reset ends, the rest of the console takes
// the model's state at the start of a CPU cycle. The cartridge's memories are the socket's.
`ifdef VERILATOR
`default_nettype none
`include "mapper_defs.svh"

bind nes load_board u_load ();

// verilator tracing_off
// verilator lint_off WIDTH
module load_board;
  import model_state::*;

  task automatic load_board();
    for (int i = 0; i < 2048; i++) nes.ram[i] = model_byte("ram", i);
    nes.ram_q = nes.ram[11'(model("cpu.bus.addr"))];
    nes.open_bus_q = model("open_bus");

    u_clocks.cpu_clock_q = '0;
    u_clocks.ppu_clock_q = model("dot_clock");
    u_clocks.settling_q = 1'b1;

    u_pad1.shift_q = model("pads[0].shift");
    u_pad1.data_q = model("pads[0].bit");
    u_pad1.read_q = model("pads[0].held");
    u_pad2.shift_q = model("pads[1].shift");
    u_pad2.data_q = model("pads[1].bit");
    u_pad2.read_q = model("pads[1].held");
  endtask

  task automatic load_2a03();
    u_2a03.reset_cycles_q = 3'd7;
    u_2a03.undriven_q = model("internal_bus") >> 5;
    u_2a03.pad_latch_q = model("pad_latch");
    u_2a03.pad_strobe_o = model("pad_strobe");

    // A transfer has not begun, but on PAL a jammed CPU keeps one waiting for good.
    u_2a03.u_dma.oam_q[1:0] = model("dma.active");  // OamHalting or OamIdle
    u_2a03.u_dma.dmc_q[1:0] = '0;
    u_2a03.u_dma.page_q = model("dma.page");
    u_2a03.u_dma.index_q = '0;
    u_2a03.u_dma.dout_o = model("dma.byte");
  endtask

  task automatic load_discrete();
    logic [7:0] prg, chr;
    prg = model("discrete.prg");
    chr = model("discrete.chr[0]");
    case (nes.mapper_q)
      CNROM: u_cart.u_discrete.latch_q = chr;
      AXROM: u_cart.u_discrete.latch_q = model("discrete.second_nametable") << 4 | prg;
      COLOR_DREAMS: u_cart.u_discrete.latch_q = chr << 4 | prg;
      GXROM: u_cart.u_discrete.latch_q = prg << 4 | chr;
      default: u_cart.u_discrete.latch_q = prg;
    endcase
    u_cart.u_discrete.nina_left_q = chr;
    u_cart.u_discrete.nina_right_q = model("discrete.chr[1]");
  endtask

  task automatic load_mmc1();
    u_cart.u_mmc1.shift_q = (model("mmc1.shift") << 1 | 1) << (4 - model("mmc1.shift_count"));
    {u_cart.u_mmc1.chr_4k_q, u_cart.u_mmc1.prg_16k_q, u_cart.u_mmc1.fix_last_q,
     u_cart.u_mmc1.mirroring_q} = model("mmc1.control");
    u_cart.u_mmc1.chr0_q = model("mmc1.chr[0]");
    u_cart.u_mmc1.chr1_q = model("mmc1.chr[1]");
    u_cart.u_mmc1.prg_q = model("mmc1.prg");
    u_cart.u_mmc1.a12_q = model("cart.mapper.a12");
    u_cart.u_mmc1.wrote_q = 1'b0;  // it matters only to a write
  endtask

  task automatic load_mmc2();
    u_cart.u_mmc2.prg_q = model("mmc2.prg");
    u_cart.u_mmc2.left_fd_q = model("mmc2.chr[0][0]");
    u_cart.u_mmc2.left_fe_q = model("mmc2.chr[0][1]");
    u_cart.u_mmc2.right_fd_q = model("mmc2.chr[1][0]");
    u_cart.u_mmc2.right_fe_q = model("mmc2.chr[1][1]");
    u_cart.u_mmc2.left_is_fe_q = model("mmc2.saw_fe[0]");
    u_cart.u_mmc2.right_is_fe_q = model("mmc2.saw_fe[1]");
    u_cart.u_mmc2.horizontal_q = model("mmc2.horizontal");
  endtask

  task automatic load_mmc3();
    for (int i = 0; i < 8; i++) u_cart.u_mmc3.banks_q[8*i+:8] = model_byte("mmc3.banks", i);
    {u_cart.u_mmc3.invert_chr_q, u_cart.u_mmc3.swap_prg_q} = model("mmc3.select") >> 6;
    u_cart.u_mmc3.target_q = model("mmc3.select");
    {u_cart.u_mmc3.ram_enable_q, u_cart.u_mmc3.ram_locked_q} = model("mmc3.protect") >> 6;
    u_cart.u_mmc3.horizontal_q = model("mmc3.horizontal");
    u_cart.u_mmc3.latch_q = model("mmc3.latch");
    u_cart.u_mmc3.count_q = model("mmc3.counter");
    u_cart.u_mmc3.reload_q = model("mmc3.reload");
    u_cart.u_mmc3.enable_q = model("mmc3.irq_enabled");
    u_cart.u_mmc3.irq_q = model("cart.mapper.irq");
    u_cart.u_mmc3.a12_q = model("cart.mapper.a12");
    u_cart.u_mmc3.low_q = model("cart.mapper.a12") ? '0 : 3'b111 >> model("mmc3.cycles_to_arm");
  endtask

  initial answer_to("board");

  always @(negedge u_2a03.rst_i) begin
    if (is_given()) begin
      load_board();
      load_2a03();
      load_discrete();
      load_mmc1();
      load_mmc2();
      load_mmc3();
    end
  end

endmodule

`default_nettype wire
`endif
