#include <iomanip>
#include <iostream>
#include <valarray>

template <class T> void show(const std::valarray<T>& values) {
    for (const T& value : values) std::cout << value << ' ';
    std::cout << "(" << values.size() << ")\n";
}

class Student : private std::valarray<double> {
public:
    Student(const double* scores, int count) : std::valarray<double>(scores, count) {}
    double average() const { return sum() / size(); }
    using std::valarray<double>::operator[];
    using std::valarray<double>::max;
};

int main() {
    const double scores[] = {70, 85.5, 92};
    Student student(scores, 3);
    student[0] += 5;
    std::cout << student.average() << ' ' << student.max() << '\n';

    std::valarray<int> grid(12), steps = {1, 2, 3};
    for (size_t index = 0; index < grid.size(); ++index) grid[index] = index;
    show<int>(2 * steps * steps - 1);
    show<bool>(grid % 5 == 0 || grid > 10);
    show<int>(grid.shift(-2)), show<int>(grid.cshift(-14)), show<int>(-steps.apply([](int x) { return x << 2; }));

    grid[std::slice(0, 3, 4)] *= steps;
    grid[grid > 20] = -1;
    grid[std::slice(1, 3, 1)] = grid[std::slice(5, 3, 2)];
    grid[std::valarray<size_t>{11, 10, 0}] += steps;
    show(grid);
    show<int>(grid[std::gslice(1, {2, 2}, {4, 2})]);
    steps.resize(2, 9), show(steps);

    std::valarray<double> reals = {1e16, 1, 1, -3};
    show<double>(std::pow(std::sqrt(std::abs(reals)), 2.0));
    std::cout << std::setprecision(20) << reals.sum() << ' ' << (reals * 1.0).sum() << ' ' << reals.min() << '\n';
}
