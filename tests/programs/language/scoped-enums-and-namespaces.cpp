// Flags made of scoped enumerations, and versions made of inline namespaces.
#include <cstdio>
#include <type_traits>

namespace files::access {
enum class Mode : unsigned char;
const char *describe(Mode);
enum class Mode : unsigned char { none, read = 1, write = read << 1, run = write << 1, all = read | write | run };
}
template <class E> struct IsFlags : std::false_type {};
template <> struct IsFlags<files::access::Mode> : std::true_type {};
template <class E> constexpr auto bits(E e) noexcept { return static_cast<std::underlying_type_t<E>>(e); }
template <class E> constexpr std::enable_if_t<IsFlags<E>::value, E> operator|(E a, E b) { return E(bits(a) | bits(b)); }
template <class E, class = std::enable_if_t<IsFlags<E>::value>> constexpr E &operator^=(E &a, E b) { return a = E(bits(a) ^ bits(b)); }
const char *files::access::describe(Mode mode) {
    switch (mode) {
    case Mode::read | Mode::write: return "read and write";
    case Mode::all: return "everything";
    default: return "something";
    }
}

enum Day { monday, friday = 4, sunday = 6, days };
Day &operator++(Day &day) { return day = Day((day + 1) % days); }
enum Huge { big = 0x100000000, negative = -1 };
enum : bool { no, yes };
const char *promoted(int) { return "int"; }
const char *promoted(long) { return "long"; }
const char *promoted(unsigned char) { return "unsigned char"; }
enum Tiny : unsigned char { tiny };

namespace library {
namespace v1 { int version() { return 1; } }
inline namespace v2 {
int version() { return 2; }
template <class T> struct Traits { static constexpr int size = 0; };
struct Widget {};
}
template <> struct Traits<int> { static constexpr int size = 4; };
int inspect(Widget) { return 7; }
namespace { int hidden = 5; }
}
namespace old = library::v1;
inline thread_local int per_thread = library::version() + 40;

int main() {
    using Mode = files::access::Mode;
    Mode mode = Mode::all;
    std::printf("%s, ", describe(mode));
    std::printf("%s, %zu\n", describe(mode ^= Mode::run), sizeof mode);
    Day day = sunday;
    std::printf("%d %d %zu %zu %d\n", ++day, monday | friday, sizeof(Huge), sizeof(yes), Day::friday);
    std::printf("%s %s %s\n", promoted(day), promoted(big), promoted(tiny));
    std::printf("%d %d %d %d %d %d\n", library::version(), old::version(), library::v2::Traits<int>::size, inspect(library::v2::Widget()), library::hidden, per_thread);
}
