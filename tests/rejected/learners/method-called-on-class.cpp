struct Counter { int get() { return 1; } };
int main() { return Counter::get(); } // error
