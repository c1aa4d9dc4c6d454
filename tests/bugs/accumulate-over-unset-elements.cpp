#include <numeric>
int main() {
    int marks[5]; // cause
    marks[0] = marks[1] = 70;
    return std::accumulate(marks, marks + 5, 0); // bug
}
