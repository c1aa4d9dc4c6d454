// What a template's first phase must accept, and the facts that it hands to the instances.
#include <cstdio>
#include <initializer_list>

namespace binding {
struct S {};
enum Level { low };
void pick(S, long) { std::puts("early call"); }
void operator-(S) { std::puts("early minus"); }
void operator*(S, long) { std::puts("early product"); }
}

template <class T, int N> struct Caller {
    binding::S fixed;
    T open;
    void run(T given) {
        binding::S local;
        pick(local, 1), pick(fixed, N), pick(static_cast<binding::S>(given), 1);
        pick(given, 1), pick(open, 1);
        local * 1, fixed * int(sizeof(T));
        given * 1, this->open * 1;
        auto copy = local;
        pick(copy, 1);
        [&](auto inner) { pick(local, 1), pick(inner, 1); }(local);
    }
};

namespace binding {
void pick(S, int) { std::puts("late call"); }
void operator*(S, int) { std::puts("late product"); }
}

int value = 1;
struct Plain {
    int value = 2;
    template <int N> int get() const { return N; }
};
template <class T> struct Wrapped : Plain {};
template <class T> struct Outer {
    typedef Plain Fixed;
    typedef Wrapped<T> Open;
    struct Sees : Fixed { int read() { return value; } };
    struct Skips : Open { int read() { return value; } };
};

// A dependent name is a value unless it is said to be something else.
struct Bounds { static constexpr int low = 2, mask = 6; int first = 1, second = 9; };
template <class T> int compare(T t, int n) {
    T::low * n;
    if (T::mask & n) n += t.first < n && t.second > (n);
    return n + (T::low < n || T::mask > (n));
}

template <class T> struct Own {
    Plain plain[2];
    Own* next = this;
    static constexpr int size = 2;
    enum { twice = 2 * size };
    typedef T Element;
    struct Node;
    template <int N> int get() const { return N; }
    template <class U> struct Rebound;
    int sum(const Own& other) {
        int total = get<1>() + this->get<2>() + other.get<3>() + next->next->get<4>() + this->plain[0].get<5>();
        for (auto& each : plain) total += each.get<6>();
        return total + Own<T>::size + Own::twice;
    }
    Element first(Element (&list)[size]);
    static Element zero;
};
template <class U> typename Own<U>::Element Own<U>::first(U (&list)[Own<U>::size]) { return list[0]; }
template <class U> typename Own<U>::Element Own<U>::zero = U();
template <class U> struct Own<U>::Node { Element element = zero; };
template <class U> template <class V> struct Own<U>::Rebound { Own<V> inner; int bytes(); };
template <class U> template <class V> int Own<U>::Rebound<V>::bytes() { return sizeof(U) * 10 + sizeof(V); }

// A member's declaration sees only the members before it.
template <class A, class B> using invoke = A;
template <class T> struct Composed {
    template <class U> using First = invoke<T, U>;
    template <class U> using invoke = First<U>;
};

// These are complete, or specialized, only by the time of the instance.
struct Later;
template <class T> constexpr int rank = 0;
template <class T> int late_types(void* raw) {
    Later* later = static_cast<Later*>(raw);
    return rank<Plain> + (later != nullptr);
}
struct Later {};
template <> constexpr int rank<Plain> = 7;

template <class T> struct Deduced {
    typedef T* Pointer;
    using Count = int;
    enum Kind { owned };
    Deduced(Pointer, Count, Kind = owned) { std::printf("deduced %zu\n", sizeof(T)); }
};

int main() {
    Caller<binding::S, 1>().run({});
    std::printf("%d %d\n", Outer<int>::Sees().read(), Outer<int>::Skips().read());
    std::printf("%d\n", compare(Bounds(), 2));
    Own<short> own;
    short list[] = {8, 9};
    std::printf("%d %d %d %d\n", own.sum(own), own.first(list), Own<int>::Node().element, Own<char>::Rebound<long>().bytes());
    std::printf("%zu %d\n", sizeof(Composed<short>::invoke<long>), late_types<int>(&own));
    Deduced deduced(list, 2);
}
