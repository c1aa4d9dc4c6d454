struct Account {};
int main() { Acount a; } // error
