-- Writes a 6502's bus as a CSV for `goldpin check`: a row at each rising edge with cyc high and
-- rst low. VHDL-93 or later, for simulation only. All pins are active high.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use std.textio.all;

entity cpu6502_logger is
  generic (PATH : string := "trace.csv");
  port (
    clk                 : in std_logic;
    addr                : in std_logic_vector(15 downto 0);
    din, dout           : in std_logic_vector(7 downto 0);
    we                  : in std_logic;
    -- These may be left open.
    rst                 : in std_logic := '0';
    cyc                 : in std_logic := '1';
    nmi, irq, rdy, sync : in std_logic := 'Z');
end;

architecture simulation of cpu6502_logger is
  constant ROWS_PER_FLUSH : positive := 64;

  function hex(value : std_logic_vector) return string is
    constant DIGITS : string(1 to 16) := "0123456789abcdef";
    constant BITS   : unsigned(value'length - 1 downto 0) := unsigned(to_x01(value));
    variable result : string(1 to (value'length + 3) / 4) := (others => 'x');
  begin
    if not is_x(value) then
      for i in result'range loop
        result(i) := DIGITS(1 + to_integer(shift_right(BITS, 4 * (result'high - i))) mod 16);
      end loop;
    end if;
    return result;
  end;

  function cell(is_there : boolean; content : string) return string is
  begin
    if is_there then return "," & content; end if;
    return "";
  end;
begin
  process (clk)
    file trace : text open write_mode is PATH;
    variable row : line;
    variable rows : natural := 0;
    variable has_nmi, has_irq, has_rdy, has_sync : boolean;
    variable data : std_logic_vector(7 downto 0);
  begin
    if rising_edge(clk) and to_x01(rst) = '0' and to_x01(cyc) = '1' then
      if rows = 0 then
        has_nmi := nmi /= 'Z';
        has_irq := irq /= 'Z';
        has_rdy := rdy /= 'Z';
        has_sync := sync /= 'Z';
        write(row, "addr,data,we" & cell(has_nmi, "nmi") & cell(has_irq, "irq")
                   & cell(has_rdy, "rdy") & cell(has_sync, "sync"));
        writeline(trace, row);
      end if;
      case to_x01(we) is
        when '1' => data := dout;
        when '0' => data := din;
        when others => data := (others => 'X');
      end case;
      write(row, hex(addr) & "," & hex(data) & "," & hex((0 => we))
                 & cell(has_nmi, hex((0 => nmi))) & cell(has_irq, hex((0 => irq)))
                 & cell(has_rdy, hex((0 => rdy))) & cell(has_sync, hex((0 => sync))));
      writeline(trace, row);
      rows := rows + 1;
      -- VHDL-93 has no flush.
      if rows mod ROWS_PER_FLUSH = 0 then
        file_close(trace);
        file_open(trace, PATH, append_mode);
      end if;
    end if;
  end process;
end;
