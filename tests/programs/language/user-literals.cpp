// Literal operators of every form, and raw, wide and Unicode literals.
#include <cstddef>
#include <cstdio>
#include <cstring>

namespace units {
struct Length { long double meters; };
inline namespace literals {
constexpr Length operator""_km(long double n) { return {n * 1000}; }
constexpr Length operator""_km(unsigned long long n) { return {n * 1000.0L}; }
constexpr Length operator"" _cm(unsigned long long n) { return {n / 100.0L}; }
}
constexpr Length operator+(Length a, Length b) { return {a.meters + b.meters}; }
}
template <char... Digits> constexpr unsigned operator""_ternary() {
    unsigned value = 0;
    ((value = Digits == '\'' ? value : value * 3 + (Digits - '0')), ...);
    return value;
}
std::size_t operator""_digits(const char *text) { return std::strlen(text); }
constexpr unsigned operator""_hash(const char *text, std::size_t size) { return size ? *text + 31 * operator""_hash(text + 1, size - 1) : 7; }
constexpr std::size_t operator""_units(const char16_t *, std::size_t size) { return size; }
constexpr std::size_t operator""_units(const char32_t *, std::size_t size) { return size; }
constexpr char operator""_upper(char c) { return c - 32; }
template <class C, std::size_t N> void dump(const C (&text)[N]) {
    std::printf("%zu:", sizeof(C));
    for (C c : text) std::printf(" %x", unsigned(c) & (sizeof(C) == 1 ? 0xff : ~0u));
    std::puts("");
}

int main() {
    using namespace units::literals;
    constexpr auto trip = 1.5_km + 2_km + 50_cm;
    std::printf("%.2Lf %u %zu %c\n", trip.meters, 1'210_ternary, 0x123456789abcdef0123456789_digits, 'q'_upper);
    static_assert("ab" "c"_hash == "abc"_hash && "a\0b"_hash != "a"_hash);
    std::printf("%u %zu %zu\n", "abc"_hash, u"a\U0001F600"_units, U"a\U0001F600"_units);
    std::puts(R"(no \n escapes, "quotes")" R"tag(and )" inside
over lines)tag");
    dump(u8"é€");
    dump(u"é\U0001F600");
    dump(U"é" "x");
    dump(LR"(\é)");
    dump("\x7f\101\e\?");
    std::printf("%d %ld %g %zu %zu %d\n", 0b1010'1010, 1'000'000'000'000, 0x1.8p3, sizeof(0xffffffff), sizeof(4294967295), 'ab');
}
