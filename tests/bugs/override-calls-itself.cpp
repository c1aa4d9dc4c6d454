struct Base { virtual int cost() const { return 1; } };
struct Gift : Base {
    int cost() const override { return cost() + 2; } // bug
};
int main() { return Gift().cost(); }
