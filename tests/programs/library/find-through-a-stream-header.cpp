// lean only: later releases of libstdc++ may declare less
#include <iostream>
#include <sstream>

template <class Range> bool has_zero(Range range) { return std::find(range.begin(), range.end(), 0) != range.end(); }

int main() {
    std::istringstream in("key=value");
    std::istreambuf_iterator<char> sign = std::find(std::istreambuf_iterator<char>(in), {}, '=');
    std::cout << *++sign << '\n';
}
