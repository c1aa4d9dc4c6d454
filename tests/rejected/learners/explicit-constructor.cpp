struct Meters { explicit Meters(double) {} };
int main() { Meters m = 2.0; } // error
