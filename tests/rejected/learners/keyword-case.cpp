Class A { Public: int x; }; // error
int main() { retrun 0; } // error
