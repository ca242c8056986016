-- The CPU of vhdl-active-low on a short loop, at two clocks a cycle, with the logger, for GHDL.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.cpu_tables.all;

entity bench is
end;

architecture simulation of bench is
  type bytes is array (0 to 1023) of byte;
  -- ldx #$7F, txs; then inx, stx $10, lda $10, pha, bne back to inx
  signal memory : bytes := (
    16#200# => x"A2", 16#201# => x"7F", 16#202# => x"9A", 16#203# => x"E8", 16#204# => x"86",
    16#205# => x"10", 16#206# => x"A5", 16#207# => x"10", 16#208# => x"48", 16#209# => x"D0",
    16#20A# => x"F8", 16#3FD# => x"02", others => x"00");
  signal clk, cyc, reset_n : std_logic := '0';
  signal rst, we, we_n, sync : std_logic;
  signal addr : unsigned(15 downto 0);
  signal din, dout : byte;
begin
  clk <= not clk after 5 ns;
  reset_n <= '1' after 42 ns;
  rst <= not reset_n;
  we <= not we_n;
  din <= memory(to_integer(addr(9 downto 0)));

  process (clk) begin
    if rising_edge(clk) then
      cyc <= not cyc;
      if cyc = '1' and we = '1' then memory(to_integer(addr(9 downto 0))) <= dout; end if;
    end if;
  end process;

  u_cpu : entity work.cpu
    port map (clk => clk, ce => cyc, reset_n => reset_n, din => din, addr => addr, dout => dout,
              we_n => we_n, sync => sync);
  u_logger : entity work.cpu6502_logger
    port map (clk => clk, rst => rst, cyc => cyc, addr => std_logic_vector(addr),
              din => std_logic_vector(din), dout => std_logic_vector(dout), we => we, sync => sync);
end;
