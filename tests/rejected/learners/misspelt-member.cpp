struct Account { int balance; };
int main() { Account a; a.balanse = 1; } // error
