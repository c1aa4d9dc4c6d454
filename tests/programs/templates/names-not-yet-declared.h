#pragma GCC system_header
namespace library {
template <class Tag, class T> struct Tagged { static const int size = sizeof(T); };
typedef Tagged<struct first_tag, char> First;
template <> struct Tagged<first_tag, long> { static const int size = -1; };

template <template <class> class F, class T> struct Deferred { using type = F<T>; };
template <class T> using pointer = T *;
namespace lazy {
template <class T> using pointer = Deferred<pointer, T>;
}
}
