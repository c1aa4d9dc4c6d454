// flags: -std=c++23
template <class T> concept Small = sizeof(T) == 1;

template <Small T> struct Declared;
template <class T> struct Declared {};  // error

template <Small T> struct Box {
    void open();
    void shut() requires Small<T>;
};
template <class T> void Box<T>::open() {}  // error
template <Small T> void Box<T>::shut() {}  // error

template <class T> void in_block() { T::type value; }  // error
template <class T> void as_parameter(T::type) {}       // error

struct Point { int x, y; };
Point mixed{.x = 1, 2};                                 // error
bool operator==(const Point&, const Point&) = default;  // error

template <class T> struct Holder { Holder(T); };
template <Small T> using SmallHolder = Holder<T>;
SmallHolder large(1);  // error

int& dangling(int&& value) { return value; }  // error

template <class... T> using First = T...[0];  // error
