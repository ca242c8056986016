# Goes back to fill mode with the Z buffer still on, and then waits for the RDP for ever.
.include "shell.inc"
begin_list "RDP HANG"
    rdp_depth_image DEPTH_BUFFER
    rdp_modes FILL|Z_COMPARE|Z_UPDATE
    rdp_rectangle 60, 80, 140, 160
end_list
