template <class T, int N> struct Array {
    template <class T> friend void print(const Array<T, N> &); // error
    int N; // error
    void fill(T);
};
template <class T> void Array<T>::fill(T) {} // error
template <class T> struct Box { void open(); };
void Box<int>::open() {} // error
template <class T> struct Kind;
template <int N> struct Kind {}; // error
template <class T = int> struct Twice;
template <class T = int> struct Twice {}; // error
template <class... Ts, class Last> struct Pack; // error
template <class T> typedef T Alias; // error
template <class T> void same(T) {}
template <class T> void same(T) {} // error
template <class T> void late(T) {}
void use() { late(1); }
template <> void late(int) {} // error
template <class T> void single(T... values) {} // error
