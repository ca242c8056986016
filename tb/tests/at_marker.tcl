# Prints what GTKWave displays at its marker.
for {set index 0} {$index < [gtkwave::getTotalNumTraces]} {incr index} {
    puts "shown [gtkwave::getTraceNameFromIndex $index] = [gtkwave::getTraceValueAtMarkerFromIndex $index]"
}
set marker [gtkwave::getMarker]
if {$marker > [gtkwave::getWindowStartTime] && $marker < [gtkwave::getWindowEndTime]} {
    puts "marker in view"
}
gtkwave::addSignalsFromList [list {goldpin.core.rtl.cpu6502_core.u_cpu.u_sequencer.opcode_q[7:0]}]
puts "inner opcode = [gtkwave::getTraceValueAtMarkerFromIndex $index]"
gtkwave::/File/Quit
