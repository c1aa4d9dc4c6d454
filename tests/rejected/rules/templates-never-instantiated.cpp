// A template is checked without an instance. Whatever may depend on an argument is left alone.
template <class T> struct Stack : T {
    int count;
    void pop() { cuont--; } // error
    bool empty() const { return sise == 0; } // error
    void clear() { reset(); } // error
    int later() { return capacity + this->inherited; }
    int capacity;
};
template <class T> void valid(T value) {
    enum { one = 1 };
    auto [first, second] = value;
    [[gnu::aligned(8)]] int (wrapped);
    found_by_argument(value, first + second + wrapped + one);
    value.member++;
    [copy = value] { return copy.size; };
    goto done;
done:;
}
