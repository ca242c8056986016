# Saves GTKWave's window as the PNG that PICTURE names.
for {set turn 0} {$turn < 20} {incr turn} {
    after 50
    gtkwave::nop
}
gtkwave::/File/Grab_To_File $env(PICTURE)
gtkwave::/File/Quit
