#include <iostream>
int main() {
    char word[3] = {'c', 'a', 't'}; // cause
    std::cout << word; // bug
}
