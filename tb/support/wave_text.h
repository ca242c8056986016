/* What the waveform reader makes of a file, as text that a test can compare. */
#ifndef WAVE_TEXT_H
#define WAVE_TEXT_H

/* The first line has each signal, as `name/left:right`. Then comes `#TIME` and all values, for each
 * time; and last `end TIME`, `cut TIME` or `error: MESSAGE`. Valid until the next call. */
const char *wave_text(const char *path);

#endif
