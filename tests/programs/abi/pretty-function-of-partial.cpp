// A partial specialization is shown with its arguments as they are written.
#include <cstdio>

template <class T> struct Traits {
    using Tag = int;
};
template <class T, class Tag> struct Chosen;
template <class T> struct Chosen<T, typename Traits<T>::Tag> {
    static void name() { std::puts(__PRETTY_FUNCTION__); }
};

int main() {
    Chosen<char, int>::name();
}
