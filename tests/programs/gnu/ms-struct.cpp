#include <cstdio>
#include <cstring>
#define MS __attribute__((ms_struct))
struct MS Mixed { char a : 3; int b : 5; short c : 9; short last : 8; };
struct MS Ended { int a : 3; char plain; int : 0; char last : 2; };
struct MS Zero { char a : 1; long : 0; char last : 1; };
struct MS Unnamed { char a; int : 4; int last : 4; };
struct MS __attribute__((packed)) Packed { char a; int b : 30; int last : 4; };
#pragma pack(2)
struct MS Capped { char a; long b : 3; char last : 2; };
#pragma pack()
union MS Either { char a : 2; int last : 9; };
template <class T> void show() {
    T value;
    std::memset(&value, 0, sizeof value);
    value.last = -1;
    std::printf("%zu", alignof(T));
    for (unsigned index = 0; index < sizeof value; ++index) std::printf(" %02x", ((unsigned char*)&value)[index]);
    std::puts("");
}
int main() { show<Mixed>(), show<Ended>(), show<Zero>(), show<Unnamed>(), show<Packed>(), show<Capped>(), show<Either>(); }
