# Changes the fill colour while the first rectangle's last pixels are still on their way.
.include "shell.inc"
begin_list "MISSING SYNC"
    rdp_fill_color 0xE04040
    rdp_rectangle 60, 80, 140, 160
    rdp_fill_color 0x40E040
    rdp_rectangle 180, 80, 260, 160
end_list
