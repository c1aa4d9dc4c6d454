// <charconv> and <strstream>.
// flags: -w
#include <charconv>
#include <climits>
#include <iostream>
#include <string_view>
#include <strstream>

template <class T, class... Format> void write(int room, T value, Format... format) {
    char text[80];
    auto [end, error] = std::to_chars(text, text + room, value, format...);
    std::cout << (error == std::errc() ? std::string_view(text, end - text) : "too long") << '\n';
}

template <class T, class... Format> void read(std::string_view text, Format... format) {
    T value = 7;
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, format...);
    std::cout << +value << ' ' << end - text.data() << ' ' << int(error) << '\n';
}

int main() {
    write(1, 0), write(2, -10), write(80, LONG_MIN), write(80, UINT_MAX, 36), write(80, -5, 2);
    write(80, 0.1), write(80, 1234.5f, std::chars_format::scientific, 2);
    read<int>("-2147483648x"), read<int>("2147483648"), read<unsigned>("-1"), read<int>("+1"), read<int>("-");
    read<signed char>("-80", 16), read<unsigned char>("fFg", 16), read<double>("2.5e3!");

    char line[32];
    std::ostrstream out(line, sizeof line);
    out << 12 << ' ' << 3.5 << std::ends;
    std::istrstream in(line);
    int whole;
    double real;
    in >> whole >> real;
    std::strstream both;
    both << whole * real << std::ends;
    std::cout << both.str() << ' ' << out.pcount() << ' ' << sizeof both << ' ' << sizeof in << '\n';
    both.freeze(false);
}
