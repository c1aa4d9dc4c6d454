// A struct is saved in a temporary and stored where it partly overlaps its source.
#include <cstdio>
#include <variant>
struct Data { long a[5]; };
struct Tagged { long tag; Data data; Tagged(Data d) : data(d) {} };
union Slot { Data plain; struct { long tag; Data data; } tagged; };
__attribute__((noinline)) void tag(Slot &s) { Data t = s.plain; s.tagged.data = t; }
__attribute__((noinline)) void tag(std::variant<Data, Tagged> &v) {
    Data t = *std::get_if<0>(&v);
    new (&v) std::variant<Data, Tagged>(std::in_place_index<1>, t);
}
void show(const Data &d) { for (long x : d.a) std::printf("%ld ", x); std::puts(""); }
int main() {
    Slot s{{{1, 2, 3, 4, 5}}};
    tag(s);
    show(s.tagged.data);
    std::variant<Data, Tagged> v = Data{{1, 2, 3, 4, 5}};
    tag(v);
    show(std::get<1>(v).data);
}
