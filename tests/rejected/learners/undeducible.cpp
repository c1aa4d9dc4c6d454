template <class T> T make() { return T(); }
int main() { int x = make(); } // error
