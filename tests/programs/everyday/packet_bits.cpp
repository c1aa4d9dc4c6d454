// Bit-fields, unions and packing, as in an embedded course.
#include <stdint.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#pragma pack(push, 1)
typedef struct {
    uint8_t  version : 3, urgent : 1, : 0;
    int16_t  offset : 11;
    uint16_t channel : 5;
    uint32_t stamp;
    union { float level; uint8_t raw[4]; };
} header_t;
#pragma pack(pop)

enum class Flag : uint8_t { None = 0, Ack = 1 << 0, Syn = 1 << 1, Fin = 0b1000'0000 };
constexpr Flag operator|(Flag a, Flag b) { return Flag(uint8_t(a) | uint8_t(b)); }
inline Flag &operator|=(Flag &a, Flag b) { return a = a | b; }

static volatile struct { unsigned ready : 1; unsigned count : 4; bool error : 1; } status;

static uint32_t crc32(const void *data, size_t n)
{
    static uint32_t table[256];
    if (!table[1])
        for (uint32_t i = 0; i < 256; i++) {
            uint32_t c = i;
            for (int k = 8; k --> 0;) c = c >> 1 ^ (-(c & 1) & 0xEDB88320u);
            table[i] = c;
        }
    uint32_t c = ~0U;
    for (const uint8_t *p = (const uint8_t *)data; n--; ) c = table[(c ^ *p++) & 0xff] ^ (c >> 8);
    return ~c;
}

static header_t later(header_t h) { h.stamp += UINT32_C(0x80000000); h.offset -= 2; h.level *= -2; return h; }

int main(void)
{
    static_assert(sizeof(header_t) == 11);
    header_t h;
    memset(&h, 0, sizeof h);
    h.version = 5; h.urgent = true; h.offset = -1023; h.channel = 31; h.stamp = 0xCAFEF00D; h.level = 1.5f;
    h.channel++;
    for (size_t i = 0; i < sizeof h; i++) printf("%02" PRIX8 " ", ((uint8_t *)&h)[i]);
    printf("crc %08" PRIx32 "\n", crc32(&h, sizeof h));
    const header_t g = later(h);
    printf("%d %u %#x %d\n", g.offset, g.stamp, g.raw[3], g.version - 6 < 0);
    for (int i = 0; i < 19; i++) status.count = status.count + 1;
    status.error = 2;
    printf("%d %d %d\n", status.ready, status.count, status.error);
    Flag f{};
    f |= Flag::Syn | Flag::Fin;
    switch (f) { case Flag::Syn | Flag::Fin: printf("%d\n", (int8_t)f); break; default: puts("other"); }
}
