// `__func__`, `__PRETTY_FUNCTION__` and `typeid` names of templates, as g++ spells them.
#include <cstdio>
#include <typeinfo>

namespace app {
enum class Mode { off, on };
template <class T, int N = 2> struct Buffer {
    Buffer() { std::puts(__PRETTY_FUNCTION__); }
    ~Buffer() { std::puts(__func__); }
    template <class U> static U *convert(const T &, U) { std::puts(__PRETTY_FUNCTION__); return nullptr; }
    int operator[](long) const { std::puts(__PRETTY_FUNCTION__); return 0; }
    struct Inner {};
};
}
template <class T> void name() { std::printf("%s %s\n", __PRETTY_FUNCTION__, typeid(T).name()); }
template <class... Ts> void pack(Ts &&...) { std::puts(__PRETTY_FUNCTION__); }
template <bool B, char C, app::Mode M> void values() { std::puts(__PRETTY_FUNCTION__); }
template <class T> constexpr int name_length() {
    int length = 0;
    for (const char *at = __PRETTY_FUNCTION__; *at; ++at) ++length;
    return length;
}

int main() {
    app::Buffer<unsigned long, 3> buffer;
    buffer.convert(1, 'c');
    buffer[0];
    name<const char *const *>();
    name<int (*)(double, ...)>();
    name<short (&)[2][3]>();
    name<app::Buffer<app::Buffer<int, 1>, -1> *>();
    name<int (app::Buffer<char, 1>::Inner::*)() const>();
    int n = 0;
    pack(n, 2.0);
    pack();
    values<true, 'x', app::Mode::on>();
    static_assert(name_length<long long>() > name_length<int>());
}
