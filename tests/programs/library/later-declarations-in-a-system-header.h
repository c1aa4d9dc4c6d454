#pragma GCC system_header
namespace lib {

// A class holds the instance that the program names first.
template <class T> struct Handle {
    T* target;
    static const bool is_derived = sizeof(probe((T*)nullptr)) == 1;
};
struct Node;
char probe(Node*);
struct Node {
    Handle<Node> next;
    int value = 5;
};

// What a template finds only when it is instantiated.
template <class T> struct Traits {
    static const int value = 0;
};
template <class T> int describe(T object) { return Traits<T>::value + bonus(object); }
template <class T> int half(T);
template <class T> int quarter(T value) { return half(half(value)); }
struct Late {};
template <> struct Traits<Late> {
    static const int value = 10;
};
inline int bonus(Late) { return 1; }
template <class T> int half(T value) { return value / 2; }

// A specialization that needs the typedef which asks for its template.
typedef Traits<char> Alias;
template <> struct Traits<Alias> : Alias {};

// Members outside their class, one of them through another name for it.
struct Outer {
    struct Inner;
    inline int first();
    inline int second();
};
typedef Outer Same;
struct Outer::Inner {
    int value = 3;
};
inline int Outer::first() { return Inner().value; }
inline int Same::second() { return 4; }

typedef Traits<struct Tag> Tagged;

} // namespace lib
