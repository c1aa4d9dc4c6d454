// flags: -std=c++14
// The library has what C++14 added, and leaves to the program what C++17 did.
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_set>

namespace std {
template <class T> const T& clamp(const T& value, const T&, const T&) { return value; }
struct string_view {
    int length = 7;
};
} // namespace std

using namespace std;
int size = 1, apply = 2, invoke = 3, is_same_v = 4, destroy = 5;

int main() {
    auto words = make_unique<unordered_set<string>>();
    words->insert("a"s + "b");
    map<string, tuple<int>, less<>> counts{{"ab", 1}};
    cout << (counts.find("ab")->first == *cbegin(*words)) << clamp(9, 1, 2) << string_view().length;
    cout << size + apply + invoke + is_same_v + destroy << '\n';
#if defined __cpp_lib_void_t || !defined __cpp_lib_make_unique
#error "the feature macros are another standard's"
#endif
}
