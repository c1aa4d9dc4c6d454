// Members that are defined outside a class template: variable templates, and members named through a typedef.
#include <cstdio>

template <class T> struct Table {
    template <class U> static const int cell;
    struct Row {
        Row();
        int width();
        static int count;
    };
    typedef Row Line;
};
template <class T> template <class U> const int Table<T>::cell = 1;
template <class T> template <class U> const int Table<T>::cell<U *> = 2;
template <class T> template <class U> const int Table<T>::cell<U &>{sizeof(T) + sizeof(U)};

template <class T> Table<T>::Line::Row() { ++count; }
template <class T> int Table<T>::Line::width() { return sizeof(T); }
template <class T> int Table<T>::Line::count = 10;

int main() {
    printf("%d %d %d\n", Table<char>::cell<int>, Table<char>::cell<int *>, Table<char>::cell<int &>);
    Table<long>::Row row;
    printf("%d %d\n", row.width(), row.count);
}
