// show: lower -O2
struct Series {
    int count;
    double* cells;
    void trim();
};

void Series::trim() {
    for (int i = 0; i < count; ++i) count -= cells[i] < 0;
}

struct Point {
    int parts[3];
};

int total(Point point) {
    int sum = 0;
    for (int part : point.parts) sum += part;
    return sum;
}

long factorial(long n) { return n < 2 ? 1 : n * factorial(n - 1); }
