#include <iostream>
using namespace std;
int main() { int n; cout << "a" << end1; // error
    cin >> n >> endl; } // error
