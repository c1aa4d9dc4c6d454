struct V { int x; V operator+(V &o) { return o; } };
int main() { V a, b; V c = a + (a + b); } // error
