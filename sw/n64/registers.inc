# The console's registers, at the CPU's uncached addresses.
.ifndef .Lregisters_included
.Lregisters_included = 1

UNCACHED = 0xA0000000           # less this, a data label is a physical address

.macro _words first, names:vararg
    .Lnext = \first
    .irp name, \names
        \name = .Lnext
        .Lnext = .Lnext + 4
    .endr
.endm

DMEM = 0xA4000000
IMEM = 0xA4001000
RSP_MEMORY_SIZE = 0x1000
_words 0xA4040000, SP_MEM_ADDR, SP_DRAM_ADDR, SP_READ_LENGTH, SP_WRITE_LENGTH
_words 0xA4040010, SP_STATUS, SP_DMA_FULL, SP_DMA_BUSY, SP_SEMAPHORE
SP_PC = 0xA4080000
_words 0xA4100000, DP_START, DP_END, DP_CURRENT, DP_STATUS
_words 0xA4300000, MI_MODE, MI_VERSION, MI_INTERRUPT, MI_MASK
_words 0xA4400000, VI_CONTROL, VI_ORIGIN, VI_WIDTH, VI_V_INTERRUPT, VI_V_CURRENT
_words 0xA4500000, AI_DRAM_ADDR, AI_LENGTH, AI_CONTROL, AI_STATUS, AI_DAC_RATE, AI_BIT_RATE
_words 0xA4600000, PI_DRAM_ADDR, PI_CART_ADDR, PI_READ_LENGTH, PI_WRITE_LENGTH, PI_STATUS
ISVIEWER_LENGTH = 0xB3FF0014
ISVIEWER_TEXT = 0xB3FF0020
PIF_COMMAND = 0xBFC007FC

MI_SP = 0x01                    # MI_INTERRUPT
MI_AI = 0x04
MI_VI = 0x08
MI_DP = 0x20
MI_CLEAR_DP = 0x800             # MI_MODE

SP_HALTED = 0x01                # SP_STATUS, read
SP_CLEAR_HALT = 0x01            # and written
SP_SET_HALT = 0x02
SP_CLEAR_BROKE = 0x04
SP_CLEAR_INTERRUPT = 0x08
SP_INTERRUPT_ON_BREAK = 0x100

DP_FROM_RDRAM = 0x01            # DP_STATUS, written
DP_FROM_DMEM = 0x02
DP_CLEAR_FREEZE = 0x04
DP_CLEAR_FLUSH = 0x10

PI_BUSY = 0x03                  # PI_STATUS

PIF_END_BOOT = 0x08

.endif
