#include <cstdio>
#include <string>
template <class T> struct Box { friend void show(const Box &); }; // warning
template <class T> void show(const Box<T> &) {}
int main() {
    show(Box<int>());
    std::string name;
    std::printf("%s", name); // warning
}
