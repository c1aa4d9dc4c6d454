include <iostream> // error
int main() { }
