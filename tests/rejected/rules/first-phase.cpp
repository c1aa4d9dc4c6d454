// flags: -fmax-errors=50
// What no instance could mend is an error where the template is defined.
namespace n0 { template<class T> void f(T t) { t + undeclared; } } // error
namespace n1 { template<class T> void f(T) { T::type *x; } } // error
namespace n2 { template<class T> void f(T t) { t.get<int>(); } } // error
namespace n3 { template<class T> void f() { T::make<int>(); } } // error
namespace n4 { template<class T> struct B { int n; }; template<class T> struct D : B<T> { int f() { return n; } }; } // error
namespace n5 { template<class T> struct A { void f(T); void f(T); }; } // error
namespace n6 { template<class T> void f() { break; } } // error
namespace n7 { template<class T> void f() { return 1; } } // error
namespace n8 { template<class T> void f() { for (int i = 0; i < 3) {} } } // error
namespace n9 { template<class T> void f(T t) { g(t...); } } // error
namespace n10 { template<class T> int f(T t) { return (t + ...); } } // error
namespace n11 { template<class... T> int f(T... t) { return (t + ... + t); } } // error
namespace n12 { template<class T> struct A { void f(int); }; template<class T> void A<T>::f(long) {} } // error
namespace n13 { template<class T, class U> struct A { void f(); }; template<class T, class U> void A<U, T>::f() {} } // error
namespace n14 { template<class T> struct A { static void f() { this->x; } }; } // error
namespace n15 { template<class T> struct A { int n; A() : n(1), n(2) {} }; } // error
namespace n16 { template<class T> struct A { int operator+(T, T); }; } // error
namespace n17 { template<class T> struct A { int n = nope; }; } // error
namespace n18 { template<class T> struct A {}; template<class T> struct A<T> {}; } // error
namespace n19 { template<class T> struct A {}; template<class T, class U> struct A<T*> {}; } // error
namespace n20 { template<class T> struct A {}; template<class T> struct A<T*> {}; template<class U> struct A<U*> {}; } // error
namespace n21 { template<class T> void f(T) {} template<class U> void f(U) {} } // error
namespace n22 { struct S { int m; }; template<class T> void f(S s, T t) { s.nope(t); } } // error
namespace n23 { struct S { int m; }; template<class T> void f(S* s) { s.m; } } // error
namespace n24 { template<class T> void f(T t) { [] { return t; }; } } // error
namespace n25 { template<class T> struct A { int n; void f() { [] { return n; }; } }; } // error
namespace n26 { template<class T> void f(int n) { if constexpr (n) {} } } // error
namespace n27 { template<class T> struct V {}; template<class T> void f(V v) {} } // error
namespace n28 { template<class T> struct A { struct B {}; struct B {}; }; } // error
namespace n29 { template<class T> struct A { static int n = 1; }; } // error
namespace n30 { template<class T> struct A { void f() { this->nope(); } }; } // error
namespace n31 { template<class T> void f() { struct L { void g() { absent; } }; } } // error
template <class T> int converts() { return "text"; } // warning
int main() {
    int n = 0;
    [](auto x) { return x + n; }; // error
    if constexpr (false) missing(); // error
}
