// An explicit specialization of a variable template is initialised in its place, though nothing uses it.
#include <cstdio>
template <class T> int registered = std::puts("primary");
int before = std::puts("before");
template <> int registered<int> = std::puts("int");
template <class T> const bool known = false;
template <> const bool known<char> = std::puts("char");
class Table {
    struct Secret;
    template <class T> static int row;
};
template <> int Table::row<Table::Secret> = std::puts("row");
int after = std::puts("after");
int main() {}
