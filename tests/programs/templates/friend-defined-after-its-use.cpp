// A friend template is found through its class, even from before the place where its namespace declares it.
#include <cstdio>

template <class T> struct Normal {
    template <class U> friend bool operator==(const Normal<U> &, const Normal<U> &);
};
template <class T> struct Poisson {
    Normal<double> normal;
    friend bool operator==(const Poisson &a, const Poisson &b) { return a.normal == b.normal; }
};
template <class U> bool operator==(const Normal<U> &, const Normal<U> &) { return true; }

int main() { std::printf("%d\n", Poisson<int>() == Poisson<int>()); }
