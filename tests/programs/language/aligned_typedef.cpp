// An alignment on a typedef replaces the type's own, upwards or downwards.
#include <cstddef>
#include <cstdint>
#include <cstdio>

typedef std::uint32_t Loose __attribute__((aligned(1)));
typedef short Wide __attribute__((aligned(32)));
typedef Loose Again;
namespace other { using ::Wide; }

struct Tight { char tag; Loose value; Again more[2]; Loose* pointer; };
struct Spread { char tag; other::Wide value; };
struct __attribute__((packed)) Packed { char tag; Wide value; };
template <class T> struct Box { char tag; T value; };

char before;
Wide global;

int main() {
    std::printf("%zu %zu %zu %zu\n", alignof(Loose), alignof(Again), alignof(Wide), sizeof(Wide));
    std::printf("%zu %zu %zu\n", offsetof(Tight, value), offsetof(Tight, more), offsetof(Tight, pointer));
    std::printf("%zu %zu %zu %zu\n", offsetof(Spread, value), sizeof(Spread), sizeof(Packed), sizeof(Box<Loose>));
    Wide local = 0;
    std::printf("%d\n", int((std::uintptr_t(&global) | std::uintptr_t(&local)) % 32));
    unsigned char bytes[] = {0, 1, 2, 3, 4};
    std::printf("%x\n", *reinterpret_cast<const Loose*>(bytes + 1));
}
