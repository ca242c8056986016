/* The commands in PIF RAM, and the devices that answer them: four pads and an EEPROM. */
#include "internal.h"

#include <string.h>

enum { PADS = 4, CHANNELS = 5, COMMANDS_END = 63, PIF_RAM = PIF_ROM + 0x7C0 };
/* In place of a command's length. */
enum { SKIPS = 0, RESETS_CHANNEL = 0xFD, ENDS = 0xFE, PADDING = 0xFF };
/* Beside the two lengths. */
enum { LENGTH = 0x3F, NOT_SENT = 0xC0, NO_REPLY = 0x80 };

enum {
    IDENTIFY,
    READ_PAD,
    READ_ACCESSORY,
    WRITE_ACCESSORY,
    READ_EEPROM,
    WRITE_EEPROM,
    IDENTIFY_CLOCK,
    WRITE_CLOCK = 8,
    RESET = 0xFF
};
enum { ACCESSORY_BLOCK = 32, EEPROM_BLOCK = 8, SLOT_IS_EMPTY = 2 };

typedef struct {
    const uint8_t *sent;
    uint32_t sent_size;
    uint8_t reply[LENGTH];
} exchange;

/* A pad with an empty slot inverts this. */
static uint8_t accessory_crc(const uint8_t *block) {
    uint8_t crc = 0;
    for (uint32_t i = 0; i < ACCESSORY_BLOCK; i++) {
        crc ^= block[i];
        for (uint32_t bit = 0; bit < 8; bit++)
            crc = (uint8_t)(crc << 1 ^ (crc & 0x80 ? 0x85 : 0));
    }
    return crc;
}

static bool ask_pad(gp_n64_board *board, const gp_n64_pad *pad, exchange *talk) {
    uint8_t command = talk->sent[0];
    if (!pad->plugged)
        return false;
    if (command == IDENTIFY || command == RESET) {
        talk->reply[0] = 0x05;
        talk->reply[2] = SLOT_IS_EMPTY;
    } else if (command == READ_PAD) {
        put_word(talk->reply,
                 (uint32_t)pad->buttons << 16 | (uint32_t)(uint8_t)pad->x << 8 | (uint8_t)pad->y);
    } else if (command == READ_ACCESSORY) {
        gp_board_lack(board, GP_N64_LACKS_ACCESSORY, PIF_RAM);
        talk->reply[ACCESSORY_BLOCK] = (uint8_t)~accessory_crc(talk->reply);
    } else if (command == WRITE_ACCESSORY && talk->sent_size >= 3 + ACCESSORY_BLOCK) {
        gp_board_lack(board, GP_N64_LACKS_ACCESSORY, PIF_RAM);
        talk->reply[0] = (uint8_t)~accessory_crc(talk->sent + 3);
    } else {
        gp_board_lack(board, GP_N64_LACKS_JOYBUS_COMMAND, PIF_RAM);
        return false;
    }
    return true;
}

static bool ask_cartridge(gp_n64_board *board, exchange *talk) {
    gp_n64_cartridge *cartridge = &board->cartridge;
    uint8_t command = talk->sent[0];
    if (command >= IDENTIFY_CLOCK && command <= WRITE_CLOCK) {
        gp_board_lack(board, GP_N64_LACKS_CLOCK, PIF_RAM);
        return false;
    }
    if (!cartridge->eeprom_size)
        return false;
    if (command == IDENTIFY || command == RESET) {
        talk->reply[1] = cartridge->eeprom_size == sizeof cartridge->eeprom ? 0xC0 : 0x80;
        return true;
    }
    if (talk->sent_size < 2 || (command != READ_EEPROM && command != WRITE_EEPROM)) {
        gp_board_lack(board, GP_N64_LACKS_JOYBUS_COMMAND, PIF_RAM);
        return false;
    }
    uint8_t *block = cartridge->eeprom + talk->sent[1] * EEPROM_BLOCK % cartridge->eeprom_size;
    if (command == READ_EEPROM)
        memcpy(talk->reply, block, EEPROM_BLOCK);
    else
        memcpy(block, talk->sent + 2, earlier(talk->sent_size - 2, EEPROM_BLOCK));
    return true;
}

/* A command is the two lengths, the bytes to send, and room for the reply. */
static void send(gp_n64_board *board, uint32_t channel, uint8_t *command) {
    exchange talk = {.sent = command + 2, .sent_size = command[0] & LENGTH};
    command[1] &= LENGTH;
    if (channel < PADS ? ask_pad(board, &board->pads[channel], &talk) : ask_cartridge(board, &talk))
        memcpy(command + 2 + talk.sent_size, talk.reply, command[1]);
    else
        command[1] |= NO_REPLY;
}

uint32_t gp_joybus_run(gp_n64_board *board) {
    uint8_t *ram = board->si.pif_ram;
    uint32_t sent = 0;
    for (uint32_t at = 0, channel = 0; at < COMMANDS_END && channel < CHANNELS;) {
        if (ram[at] == PADDING || ram[at] == SKIPS || ram[at] == RESETS_CHANNEL) {
            channel += ram[at++] != PADDING;
            continue;
        }
        uint32_t end = at + 2 + (ram[at] & LENGTH) + (ram[at + 1] & LENGTH);
        if (ram[at] == ENDS || end > COMMANDS_END)
            break;
        if (!(ram[at] & NOT_SENT)) {
            send(board, channel, ram + at);
            sent++;
        }
        at = end;
        channel++;
    }
    return sent;
}
