// Reads the world's hashes from a trace, as docs/formats.md lays it out.
#include "support.h"

enum { FILE_HEADER = 16, LENGTH = 4, CHECKSUM = 4, TICK_RECORD = 1, SHORT_HASH = 8 };

int matches_trace(const SstView *view, Bytes trace) {
    uint64_t tick;
    SstHash hash;
    OK(sst_tick(view, &tick));
    OK(sst_hash(view, &hash));
    for (size_t offset = FILE_HEADER; offset + LENGTH < trace.count;) {
        const unsigned char *block = trace.data + offset;
        if (block[LENGTH] == TICK_RECORD && tick-- == 0)
            return memcmp(block + LENGTH + 1, hash.bytes, SHORT_HASH) == 0;
        offset += LENGTH + (block[0] | block[1] << 8 | block[2] << 16 | (size_t)block[3] << 24) + CHECKSUM;
    }
    return 0;
}
