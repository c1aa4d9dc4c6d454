// Where a name begins to be declared, in the user's code and in a system header alike.
#include <cstdio>
#include <type_traits>

#include "names-not-yet-declared.h"

static_assert(std::is_same_v<library::lazy::pointer<int>::type, int *>);

template <class T> struct is_small : std::bool_constant<sizeof(T) == 1> {};
template <class T, bool is_small = is_small<T>::value, int twice = is_small * 2> int classify() { return twice; }

// Only inside an instance does its name also stand for the template.
template <template <class> class> const char *kind() { return "template"; }
template <class> const char *kind() { return "type"; }
template <template <class> class C> struct Rebound { using type = C<char>; };
template <class T> struct Box { using other = typename Rebound<Box>::type; };
using IntBox = Box<int>;
static_assert(std::is_same_v<IntBox::other, Box<char>>);

// A variable template's type takes part in substitution.
template <bool holds> constexpr std::enable_if_t<holds, int> required = 0;
template <class T> auto fits(int) -> decltype(required<sizeof(T) == 1>) { return 1; }
template <class T> int fits(...) { return 0; }

int main() {
    printf("%d %d %d\n", library::Tagged<library::first_tag, long>::size, classify<char>(), classify<long>());
    printf("%s %s %d %d\n", kind<IntBox>(), kind<Box>(), fits<char>(0), fits<long>(0));
}
