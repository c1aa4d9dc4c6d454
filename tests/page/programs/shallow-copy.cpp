#include <iostream>

struct Row {
    int size;
    int* cells;
    Row(int n) : size(n), cells(new int[n]()) {}
    ~Row() { delete[] cells; }
};

int main() {
    Row original(4);
    {
        Row copy = original;
        copy.cells[2] = 7;
        std::cout << original.cells[2] << '\n';
    }
    std::cout << original.cells[2] << '\n';
}
