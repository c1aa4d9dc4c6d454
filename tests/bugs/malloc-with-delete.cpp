#include <cstdlib>
int main() {
    double* weights = (double*)std::malloc(4 * sizeof(double)); // cause
    delete[] weights; // bug
}
