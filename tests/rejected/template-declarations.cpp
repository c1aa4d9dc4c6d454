// Mistakes in writing templates that show once they are used.
template <class T> struct List {
    struct Iterator {};
    void add(int);
};
template <class T> void List<T>::add(long) {} // error

template <class T> void walk() {
    List<T>::Iterator first; // error
}

template <class T> void show(T) {}
template <class T> void show<T *>(T *) {} // error

int main() {
    List<int>().add(1);
    walk<int>();
}
