/* Any bytes from a native client. The first byte says where they are cut, and the second how far the client
 * has come: nowhere, or past a Hello at some revision. */
#include "proto/native/client_packets.h"
#include "proto/native/server_packets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    PacketReader reader = {.terms.revision = data[1] ? (unsigned)REVISION_LATEST + 1 - data[1] : 0};
    Error error = {0};
    Buf echo = {0};
    Str input = {(const char *)data + 2, 0};
    for (size_t left = size - 2; left && !error.code;) {
        size_t piece = data[0] + 1u < left ? data[0] + 1u : left;
        input.len += piece;
        left -= piece;
        for (const ClientPacket *packet; (packet = packet_read(&reader, &input, &error)); echo.len = 0) {
            if (packet->block) send_block(&echo, reader.terms, packet->block, &default_settings);
            if (packet->kind == CLIENT_TABLES_STATUS) send_tables_status(&echo, packet->tables);
        }
    }
    buf_free(&echo);
    packet_reader_free(&reader);
    return 0;
}
