// Constant objects of every shape: bases, unions, bit-fields, references, member pointers and self-pointers.
#include <cstddef>
#include <cstdio>

struct Empty {};
struct Named { const char *name; constexpr char initial() const { return *name; } };
struct Sized { long size; char unit; };
struct File : Empty, Named, Sized {
    char flag;
    constexpr File(const char *name, long size) : Named{name}, Sized{size, 'k'}, flag(initial() + 1) {}
    constexpr File() : File("none", -1) {}
};
constexpr File files[3] = {{"a.txt", 12}, {"b.txt", 34}};
constexpr const Sized *second = &files[1];
static_assert(static_cast<const File *>(second)->flag == 'c' && files[2].size == -1 && second != nullptr);

template <class T> class Maybe {
    union { char nothing; T value; };
    bool is_set;
public:
    constexpr Maybe() : nothing(), is_set(false) {}
    constexpr Maybe(T value) : value(value), is_set(true) {}
    constexpr T value_or(T other) const { return is_set ? value : other; }
};
constexpr Maybe<double> root(double x) {
    if (x < 0) return {};
    double guess = x;
    for (int i = 0; i < 30; ++i) guess = (guess + x / guess) / 2;
    return guess;
}
constexpr Maybe<double> roots[] = {root(2), root(-1)};

struct Flags { unsigned low : 3; int : 2; int signed_part : 4; bool on : 1; };
constexpr Flags wrap() { Flags flags{7, 7, true}; flags.low += 3; flags.signed_part -= 9; return flags; }
constexpr Flags flags = wrap();

struct Ring { const Ring *next = this; int value = 1, twice = value * 2; };
constexpr Ring ring{&ring, 21}, lone;
static_assert(ring.next->next->twice == 42 && lone.next == &lone);

struct Counter {
    int &target;
    constexpr Counter &add(int n) { target += n; return *this; }
};
constexpr int count() {
    int total = 0;
    auto add = &Counter::add;
    (Counter{total}.add(1).*add)(10).add(100);
    switch (total % 4) {
    case 3: total *= 2; [[fallthrough]];
    default: { total += 1; break; }
    case 0: total = 0;
    }
    return total;
}
constexpr long File::*size_member = &Sized::size;
constexpr const int &extended = count();
static_assert(files[0].*size_member == 12 && extended == 223);

struct Shape { constexpr Shape(int sides) : sides(sides) {} virtual int area() const { return 0; } int sides; };
struct Square : Shape { constexpr Square() : Shape(4) {} int area() const override { return 16; } };
extern const Square square;
int early = static_cast<const Shape &>(square).area();
const Square square;

int main() {
    for (const File &file : files) std::printf("%s %ld%c %c\n", file.name, file.size, file.unit, file.flag);
    std::printf("%.12f %g\n", roots[0].value_or(0), roots[1].value_or(-1));
    std::printf("%u %d %d\n", flags.low, flags.signed_part, flags.on);
    std::printf("%d %d %d %ld %d\n", ring.next == &ring, lone.twice, extended, second->size, early);
    constexpr std::size_t offset = offsetof(Sized, unit);
    constexpr unsigned char narrow = static_cast<unsigned char>(-3) / 2 + 200;
    constexpr float third = 1.0L / 3;
    std::printf("%zu %d %.9g\n", offset, narrow, third);
}
