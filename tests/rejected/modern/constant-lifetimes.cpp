// flags: -std=c++20
constexpr int leaks() { return *new int(1); }
constexpr int reads_freed(bool frees) {
    int *p = new int(1);
    if (frees)
        delete p;
    return *p;
}
constexpr int frees_one(int count) {
    int *p = new int[count];
    delete p;
    return count;
}
constexpr int unset(bool sets) {
    int x;
    if (sets)
        x = 1;
    return x;
}
constexpr int a = leaks();           // error
constexpr int b = reads_freed(true); // error
constexpr int c = frees_one(2);      // error
constexpr int d = unset(false);      // error
