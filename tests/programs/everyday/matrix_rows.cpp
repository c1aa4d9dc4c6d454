// A matrix whose [] gives a row proxy.
#include <cstdio>
#include <cmath>
using namespace std;

namespace math { namespace dense {
class Matrix {
    int rows, cols;
    double **cell;
    void allocate() {
        cell = new double*[rows];
        for (int r = 0; r < rows; r++) cell[r] = new double[cols]();
    }
    Matrix &operator=(const Matrix &);
public:
    class Row {
        friend class Matrix;
        double *first;
        Row(double *p) : first(p) {}
    public:
        double &operator[](int c) const { return first[c]; }
    };
    explicit Matrix(int r, int c = -1) : rows(r), cols(c < 0 ? r : c) { allocate(); }
    Matrix(const double (&v)[3][3]) : rows(3), cols(3) {
        allocate();
        for (int i = 0; i < 9; i++) cell[i / 3][i % 3] = v[i / 3][i % 3];
    }
    Matrix(Matrix const &m) : rows(m.rows), cols(m.cols) { puts("copied"); allocate(); *this += m; }
    ~Matrix() { while (rows) delete [] cell[--rows]; delete [] cell; }
    Row operator[](int r) { return cell[r]; }
    double operator()(int r, int c) const { return cell[r][c]; }
    Matrix &operator+=(const Matrix &m) {
        for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) cell[r][c] += m(r, c);
        return *this;
    }
    const Matrix operator~() const;
    friend Matrix operator*(const Matrix &, const Matrix &);
    friend double norm(const Matrix &m) { double s = 0; for (int r = 0; r < m.rows; r++) for (int c = 0; c < m.cols; c++) s += pow(m(r, c), 2); return sqrt(s); }
    void print() const {
        for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) printf("%7.2f%c", cell[r][c], " \n"[c == cols - 1]);
    }
};
const Matrix Matrix::operator~() const {
    Matrix t(cols, rows);
    for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) t[c][r] = (*this)(r, c);
    return t;
}
Matrix operator*(const Matrix &a, const Matrix &b) {
    Matrix p(a.rows, b.cols);
    for (int r = 0; r < a.rows; r++) for (int c = 0; c < b.cols; c++) for (int k = 0; k < a.cols; k++) p[r][c] += a(r, k) * b(k, c);
    return p;
}
} }
namespace md = math::dense;

int main() {
    double values[3][3] = {{1, 2, 3}, {0, -1.5}, 7, 8, 1e1};
    md::Matrix a = values, column(3, 1);
    column[0][0] = column[2][0] = abs(-0.5);
    (~a * a).print();
    (~(a * column)).print();
    md::Matrix twice(a);
    (twice += a).print();
    printf("%.6g\n", norm(a * values));
}
