// usage: bench ROM CYCLES REGION ALIGNMENT BUTTON_CYCLE
// The model's console and a Verilated core in the nes socket, a CPU cycle of each in turn. The
// reset button is pressed after the first opcode fetch from BUTTON_CYCLE on.
#include "Vcore.h"
#include "systemc/nes_model.h"

#include <memory>

namespace {

class rtl_console {
  public:
    rtl_console(const gp_rom &rom, gp_nes_config config) : rom_(rom), config_(config) {}

    void reset(bool is_button) {
        alignment_.write(config_.alignment);
        region_.write(config_.region);
        mapper_.write(rom_.mapper);
        submapper_.write(rom_.submapper);
        mirroring_.write(rom_.mirroring);
        prg_banks_.write(rom_.prg_size / 0x4000);
        chr_banks_.write(rom_.chr ? rom_.chr_size / 0x2000 : 0);
        prg_ram_banks_.write(rom_.prg_ram_size / 0x2000);
        hold_reset(clk_, is_button ? soft_rst_ : rst_);
        for (uint32_t cycle = 0; cycle < 2 * GP_CPU_RESET_CYCLES; cycle++) {
            if (step().cycle[ADDR] == GP_VECTOR_RESET + 1)
                break;
        }
    }

    const nes_sample &step() {
        uint32_t dots = 0;
        for (bool ends = false; !ends;) {
            cpu_din_.write(read(cpu_addr_.read()));
            ppu_din_.write(read(ppu_addr_.read()));
            drive(clk_, false);
            if (dot_ce_.read())
                now_.dots[dots++ % GP_MOST_DOTS_PER_CYCLE] = video_.sample();
            if (cpu_we_.read())
                write(cpu_addr_.read(), cpu_dout_.read());
            if (ppu_we_.read())
                write(ppu_addr_.read(), ppu_dout_.read());
            ends = bus_.cyc.read();
            if (ends)
                now_.cycle = bus_.sample(
                    bus_.read(), {uint8_t(din_.read()), nmi_.read(), irq_.read(), true}, dots);
            drive(clk_, true);
        }
        return now_;
    }

  private:
    enum { CHR_BASE = 0x200000, NAMETABLE_BASE = 0x300000, PRG_RAM_BASE = 0x3C0000 };

    const gp_rom &rom_;
    const gp_nes_config config_;
    gp_cart chips_{};
    nes_sample now_{};

    Vcore top_{"core"};
    wire<bool> clk_{top_.clk}, rst_{top_.rst}, soft_rst_{top_.soft_rst}, nmi_{top_.nmi},
        irq_{top_.irq}, dot_ce_{top_.dot_ce}, cpu_we_{top_.cpu_mem_we}, ppu_we_{top_.ppu_mem_we};
    wire<uint32_t> alignment_{top_.alignment}, region_{top_.region}, mapper_{top_.mapper},
        submapper_{top_.submapper}, mirroring_{top_.mirroring}, prg_banks_{top_.prg_banks},
        chr_banks_{top_.chr_banks}, prg_ram_banks_{top_.prg_ram_banks}, pads_{top_.pad1, top_.pad2},
        din_{top_.din}, cpu_addr_{top_.cpu_mem_addr}, cpu_din_{top_.cpu_mem_din},
        cpu_dout_{top_.cpu_mem_dout}, ppu_addr_{top_.ppu_mem_addr}, ppu_din_{top_.ppu_mem_din},
        ppu_dout_{top_.ppu_mem_dout}, pulse1_{top_.pulse1}, pulse2_{top_.pulse2},
        triangle_{top_.triangle}, noise_{top_.noise}, dmc_{top_.dmc};
    bus_pins bus_{top_};
    dot_pins video_{top_};

    // Null for ROM.
    uint8_t *ram_at(uint32_t addr) {
        if (addr >= PRG_RAM_BASE)
            return &chips_.prg_ram[addr & (rom_.prg_ram_size - 1) & (GP_CART_RAM_LIMIT - 1)];
        if (addr >= NAMETABLE_BASE)
            return &chips_.nametable_ram[addr % sizeof chips_.nametable_ram];
        return addr >= CHR_BASE && !rom_.chr ? &chips_.chr_ram[addr % rom_.chr_size] : nullptr;
    }

    uint8_t read(uint32_t addr) {
        if (const uint8_t *ram = ram_at(addr))
            return *ram;
        return addr < CHR_BASE ? rom_.prg[gp_rom_wrap(addr, rom_.prg_size)]
                               : rom_.chr[gp_rom_wrap(addr - CHR_BASE, rom_.chr_size)];
    }

    void write(uint32_t addr, uint32_t value) {
        if (uint8_t *ram = ram_at(addr))
            *ram = uint8_t(value);
    }
};

struct nes_bench : bench {
    model_console model;
    rtl_console core;
    uint64_t cycles = 0, button_cycle = 0;

    nes_bench(const sc_core::sc_module_name &name, const gp_rom &rom, gp_nes_config config)
        : bench(name), model(rom, config), core(rom, config) {}

    void run() override {
        model.reset(false);
        core.reset(false);
        uint64_t &cycle = result.counts["compared"];
        for (; cycle < cycles && !result.differed_by(cycle); cycle++) {
            const nes_sample &ours = model.step();
            if (const char *signal = ours.difference(core.step()))
                result.differs(cycle, signal);
            if (cycle >= button_cycle && ours.cycle[SYNC]) {
                result.counts["resets"]++;
                button_cycle = UINT64_MAX;
                model.reset(true);
                core.reset(true);
            }
        }
    }
};

} // namespace

int sc_main(int argc, char **argv) {
    if (argc != 6)
        return 2;
    bytes file = load(argv[1]);
    gp_rom rom;
    char error[GP_ROM_ERROR_SIZE];
    if (!gp_rom_parse(&rom, file.data(), file.size(), error)) {
        std::cerr << error << "\n";
        return 2;
    }
    gp_nes_config config{};
    config.start_dot = GP_CPU_RESET_CYCLES * GP_DOTS_PER_CYCLE;
    config.region = uint8_t(std::stoul(argv[3]));
    config.alignment = uint8_t(std::stoul(argv[4]));
    auto top = std::make_unique<nes_bench>("bench", rom, config);
    top->cycles = std::stoull(argv[2]);
    top->button_cycle = std::stoull(argv[5]);
    return top->simulate();
}
