// A definition outside a class template is matched with its class, though nothing calls it.
template <class T> struct List {
    struct Node;
    Node *head();
    Node *tail();
    int size() const;
    void append(T);
    void sort(bool = true);
    virtual void print();
    void clear();
};
template <class T> List<T>::Node *List<T>::head() { return nullptr; } // error
template <class T> Node *List<T>::tail() { return nullptr; } // error
template <class T> int List<T>::size() { return 0; } // error
template <class T> void List<T>::apend(T) {} // error
template <class T> void List<T>::sort(bool = true) {} // error
template <class T> virtual void List<T>::print() {} // error
template <class T> void List<T>::clear() {}
template <class T> void List<T>::clear() {} // error
List<int> numbers;
// flags: -std=c++17
