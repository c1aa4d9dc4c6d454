#include <iostream>
int main() {
    int counts[26]; // cause
    for (const char* p = "banana"; *p; p++) counts[*p - 'a']++; // bug
    std::cout << counts[0];
}
