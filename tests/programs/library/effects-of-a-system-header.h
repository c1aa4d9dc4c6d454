#pragma GCC system_header
static void __attribute__((constructor)) early() { std::puts("constructor"); }
inline int counter = std::puts("inline variable");
template <class T> struct Registry {
    static inline int id = std::puts("explicit instance");
};
template struct Registry<int>;
static const int constant = std::puts("static");
struct Outer {
    struct Inner {
        static inline int member = std::puts("nested member");
    };
};
