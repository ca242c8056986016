# Sums up nextpnr's log, and fails unless every path fits a clock of `mhz`. nextpnr itself judges
# only those from register to register. Of its timing reports, the last is the routed design's.
$2 == "ICESTORM_LC:" { cells = $3 + 0; all_cells = $4 }
$2 == "ICESTORM_RAM:" { rams = $3 + 0 }
$2 == "SB_IO:" { pins = $3 + 0 }
/Max frequency for clock/ { inner = $(NF - 5); port_ns = 0 }
/Max delay/ && $(NF - 1) > port_ns { port_ns = $(NF - 1) }

END {
    if (!inner || !port_ns) {
        print "the log has no timing report"
        exit 2
    }
    ports = 1000 / port_ns
    printf "%d of %d logic cells, %d block RAMs, %d pins; %.1f MHz inside, %.1f MHz at the ports\n",
        cells, all_cells, rams, pins, inner, ports
    exit inner < mhz || ports < mhz
}
