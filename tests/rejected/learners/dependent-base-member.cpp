template <class T> struct Base { T value; };
template <class T> struct Derived : Base<T> { T get() { return value; } }; // error
int main() { return Derived<int>().get(); }
