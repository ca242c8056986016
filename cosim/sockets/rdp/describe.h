/* Commands, modes and pixels as text. Each line starts with a label, as in the other reports. */
#ifndef SOCKETS_RDP_DESCRIBE_H
#define SOCKETS_RDP_DESCRIBE_H

#include "sockets/rdp/touch.h"

/* describe/commands.c. An opcode that the RDP ignores is a "No-op". */
const char *rdp_command_name(uint32_t op);
void rdp_describe_command(GString *text, uint64_t index, const uint64_t *words);

/* describe/modes.c: those that bear on the command in hand. `pixel` may be NULL. */
void rdp_describe_modes(GString *text, const gp_rdp *chip, const gp_rdp_pixel *pixel);

/* describe/stages.c: the command, the modes, and the model's value after each stage. */
void rdp_describe_touch(GString *text, const rdp_touch *touch);

/* As "F801, hidden 3 (R 31 G 0 B 0, coverage 7)". */
void rdp_describe_value(GString *text, const rdp_image *image, uint32_t address, rdp_cell cell);

#endif
