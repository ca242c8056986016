# The first 64 bytes of DMEM, by which the CPU commands graphics.s. docs/n64-programs.md is the manual.
.ifndef .Lmailbox_included
.Lmailbox_included = 1

MAILBOX_SIZE = 64

SET_SCREEN = 1                  # the first word
RUN_LIST = 2
DRAW_TRIANGLE = 3
DRAW_MESH = 4
DRAW_RECTANGLE = 5
DRAW_TEXTURE = 6
LOAD_TEXTURE = 7
CLEAR_SCREEN = 8
RESET_DEPTH = 9

ARGUMENTS = 16

SCREEN_FRAME = 16               # words
SCREEN_DEPTH = 20
SCREEN_QUEUE = 24
SCREEN_QUEUE_END = 28
SCREEN_SIZE = 32                # two halves
SMALLEST_QUEUE = 256

LIST_FIRST = 16
LIST_END = 20

VERTEX_X = 0                    # halves
VERTEX_Y = 2
VERTEX_Z = 4                    # then red, green and blue
VERTEX_SIZE = 16

MESH_FIRST = 16
MESH_END = 20
MESH_ANGLES = 24                # three halves
MESH_FOCAL_LENGTH = 30
MESH_PLACE = 32                 # three halves
MESH_CULLS = 38
NEAREST = 1024

RECTANGLE_CORNERS = 16          # four halves
RECTANGLE_COLOR = 24
RECTANGLE_SMOOTH = 24

TEXTURE_ADDRESS = 16
TEXTURE_SIZE = 20               # two halves

CLEAR_COLOR = 16

.endif
