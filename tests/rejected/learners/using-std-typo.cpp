#include <iostream>
using namepsace std; // error
int main() { cout << 1; } // error
