int main() { return sqrt(4.0); } // error
