// show: layout
int main() {
    int a = 1;
    auto add = [a](int x) { return a + x; };
    auto next = [n = 0]() mutable { return ++n; };
    auto copy = next;
    return add(-2) + copy();
}
