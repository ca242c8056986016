NES_PROGRAMS := $(patsubst %.s,$(BUILD)/%.nes,$(wildcard sw/nes/*.s sw/nes/broken/*.s))
DEMO_ROM := $(BUILD)/sw/nes/bounce.nes

all: $(NES_PROGRAMS)

# A program whose name ends in -mmc3 is for that board.
$(BUILD)/sw/nes/%.nes: sw/nes/%.s $(call find,sw/nes,*.inc) $(wildcard sw/nes/*.cfg) | packages-build
	@mkdir -p $(@D)
	ca65 -g -I sw/nes $< -o $(@:.nes=.o)
	ld65 -C sw/nes/$(if $(filter %-mmc3,$*),mmc3,nrom).cfg --dbgfile $(@:.nes=.dbg) $(@:.nes=.o) -o $@

RSP_PROGRAMS := $(patsubst %.s,$(BUILD)/%.elf,$(wildcard sw/n64/*.s))
MIPS := mips-linux-gnu-

all: $(RSP_PROGRAMS) $(RSP_PROGRAMS:.elf=.rsp)

$(BUILD)/sw/n64/%.elf: sw/n64/%.s $(call find,sw/n64,*.inc) sw/n64/rsp.ld | packages-build
	@mkdir -p $(@D)
	$(MIPS)as -march=mips1 -mabi=32 -EB -G0 --fatal-warnings -I sw/n64 $< -o $(@:.elf=.o)
	$(MIPS)ld -n -T sw/n64/rsp.ld $(@:.elf=.o) -o $@

$(BUILD)/sw/n64/%.rsp: $(BUILD)/sw/n64/%.elf
	$(MIPS)objcopy -O binary -j .text $< $@

$(BUILD)/sw/n64/%.dmem: $(BUILD)/sw/n64/%.elf
	$(MIPS)objcopy -O binary -j .data $< $@

SAMPLES := $(BUILD)/sw/n64/samples
GRAPHICS := $(BUILD)/sw/n64/graphics.rsp $(BUILD)/sw/n64/graphics.dmem
N64_PROGRAMS := $(patsubst %.s,$(BUILD)/%.z64,$(wildcard sw/n64/samples/*.s sw/n64/broken/*.s))

all: $(N64_PROGRAMS)

# Boot code reads a whole MiB, so the file is padded to hold one.
$(BUILD)/sw/n64/%.z64: sw/n64/%.s $(call find,sw/n64,*.inc) sw/n64/rom.ld $(GRAPHICS) | packages-build
	@mkdir -p $(@D)
	$(MIPS)as -march=vr4300 -mabi=32 -EB -G0 --fatal-warnings -I sw/n64 -I $(<D) -I $(BUILD)/sw/n64 \
	    $< -o $(@:.z64=.o)
	$(MIPS)ld -n -T sw/n64/rom.ld $(@:.z64=.o) -o $(@:.z64=.elf)
	$(MIPS)objcopy -O binary --pad-to 0x101000 $(@:.z64=.elf) $@

.PHONY: pictures
pictures: $(patsubst sw/n64/samples/%.s,docs/pictures/%.png,$(wildcard sw/n64/samples/*.s))

docs/pictures/%.png: $(SAMPLES)/%.z64 $(GOLDPIN)
	$(GOLDPIN) run $< --frames 3 --png $@
