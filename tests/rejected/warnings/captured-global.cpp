int total;
auto add = [total](int n) { return total + n; }; // warning
