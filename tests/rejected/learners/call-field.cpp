struct A { int size; };
int main() { A a; return a.size(); } // error
