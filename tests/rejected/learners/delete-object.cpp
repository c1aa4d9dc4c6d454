struct A {};
int main() { A a; delete a; } // error
