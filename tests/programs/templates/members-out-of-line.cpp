// Members of class templates defined outside them, specialized one by one, and instantiated explicitly.
#include <cstdio>

namespace store {
template <class T, int N = 2> class Shelf {
public:
    using size_type = unsigned;
    struct Cursor;
    template <class U> struct Label;
    enum class State : int;
    static const size_type capacity;
    static T blank;
    template <class U> static U unit;

    Shelf();
    template <class U> Shelf(const U (&items)[N]);
    ~Shelf();
    Shelf &operator+=(const T &);
    explicit operator bool() const noexcept;
    template <class U> operator U *() const;
    Cursor begin(), end();
    auto at(size_type index = 0) const -> const T &;
    template <class F> size_type count(F) const;
    const char *name() const;

private:
    T items[N];
};

template <class T, int N> struct Shelf<T, N>::Cursor {
    T *at;
    T &operator*() const;
    void operator++() { ++at; }
    bool operator!=(Cursor other) const { return at != other.at; }
};
template <class E, int M> E &Shelf<E, M>::Cursor::operator*() const { return *at; }
template <class T, int N> template <class U> struct Shelf<T, N>::Label { static int size(); };
template <class T, int N> template <class U> int Shelf<T, N>::Label<U>::size() { return sizeof(T) * N + sizeof(U); }
template <class T, int N> enum class Shelf<T, N>::State : int { empty, full = N };
template <class T, int N> const typename Shelf<T, N>::size_type Shelf<T, N>::capacity = N;
template <class T, int N> T Shelf<T, N>::blank{};
template <class T, int N> Shelf<T, N>::Shelf() : items{blank} {}
template <class T, int N> template <class U> Shelf<T, N>::Shelf(const U (&from)[N]) { for (int i = 0; i < N; ++i) items[i] = from[i]; }
template <class T, int N> Shelf<T, N>::~Shelf() { std::printf("~%s\n", name()); }
template <class T, int N> Shelf<T, N> &Shelf<T, N>::operator+=(const T &x) { for (T &item : *this) item += x; return *this; }
template <class T, int N> Shelf<T, N>::operator bool() const noexcept { return items[0] != blank; }
template <class T, int N> template <class U> Shelf<T, N>::operator U *() const { return (U *)items; }
template <class T, int N> typename Shelf<T, N>::Cursor Shelf<T, N>::begin() { return {items}; }
template <class T, int N> auto Shelf<T, N>::end() -> Cursor { return {items + N}; }
template <class T, int N> auto Shelf<T, N>::at(size_type index) const -> const T & { return items[index]; }
template <class T, int N> const char *Shelf<T, N>::name() const { return "shelf"; }
template <> const char *Shelf<char>::name() const { return "letters"; }
template <> char Shelf<char>::blank = '?';
template <> template <> struct Shelf<char>::Label<void> { static int size() { return -1; } };
}

template <class T, int N> template <class F> unsigned store::Shelf<T, N>::count(F test) const {
    size_type total = 0;
    for (const T &item : items) total += test(item);
    return total;
}

template <class T> struct Twice { T of(T); };
template <class T> struct Twice<T *> { T of(T *); };
template <class T> T Twice<T>::of(T x) { return x + x; }
template <class T> T Twice<T *>::of(T *x) { return *x * 2 + 1; }
extern template struct Twice<long>;
template struct Twice<long>;
template class store::Shelf<short, 3>;

int main() {
    store::Shelf<double, 3> numbers({1, 2, 3});
    store::Shelf<char> letters;
    numbers += 0.5;
    const double *raw = numbers;
    std::printf("%g %g %u %u\n", numbers.at(), raw[2], numbers.count([](double x) { return x > 2; }), numbers.capacity);
    std::printf("%c %d %d\n", letters.at(), bool(letters), int(decltype(numbers)::State::full));
    std::printf("%d %d\n", store::Shelf<char>::Label<int>::size(), store::Shelf<char>::Label<void>::size());
    int five = 5;
    std::printf("%ld %d\n", Twice<long>().of(4), Twice<int *>().of(&five));
}
