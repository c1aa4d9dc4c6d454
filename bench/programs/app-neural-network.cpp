// A small neural network learns by back-propagation: a matrix class that owns its cells, and layers as subclasses.
#include <stdio.h>

class Random {
public:
    explicit Random(unsigned long long seed) : state_(seed) {}
    unsigned below(unsigned limit) {
        state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<unsigned>(state_ >> 33) % limit;
    }

private:
    unsigned long long state_;
};

// Volatile, so that the inputs are unknown until run time.
volatile unsigned seed = 4711;

double between(Random& random, double low, double high) { return low + (high - low) * random.below(10001) / 10000; }

template <class T>
class Matrix {
public:
    Matrix() = default;
    Matrix(int rows, int columns) : rows_(rows), columns_(columns), cells_(new T[rows * columns]()) {}
    Matrix(const Matrix& other) : Matrix(other.rows_, other.columns_) {
        for (int at = 0; at < size(); ++at) cells_[at] = other.cells_[at];
    }
    Matrix(Matrix&& other) noexcept { swap(other); }
    Matrix& operator=(Matrix other) noexcept {
        swap(other);
        return *this;
    }
    ~Matrix() { delete[] cells_; }

    int rows() const { return rows_; }
    int columns() const { return columns_; }
    T& operator()(int row, int column) { return cells_[row * columns_ + column]; }
    const T& operator()(int row, int column) const { return cells_[row * columns_ + column]; }

    Matrix& operator-=(const Matrix& other) {
        for (int at = 0; at < size(); ++at) cells_[at] -= other.cells_[at];
        return *this;
    }
    Matrix operator*(T factor) const {
        return map([factor](T cell) { return cell * factor; });
    }
    Matrix operator*(const Matrix& other) const {
        Matrix product(rows_, other.columns_);
        for (int row = 0; row < rows_; ++row)
            for (int column = 0; column < other.columns_; ++column) {
                T sum = T();
                for (int k = 0; k < columns_; ++k) sum += (*this)(row, k) * other(k, column);
                product(row, column) = sum;
            }
        return product;
    }
    Matrix transposed() const {
        Matrix result(columns_, rows_);
        for (int row = 0; row < rows_; ++row)
            for (int column = 0; column < columns_; ++column) result(column, row) = (*this)(row, column);
        return result;
    }
    template <class Function>
    Matrix map(Function function) const {
        Matrix result(rows_, columns_);
        for (int at = 0; at < size(); ++at) result.cells_[at] = function(cells_[at]);
        return result;
    }

private:
    int size() const { return rows_ * columns_; }
    template <class U>
    static void exchange(U& a, U& b) {
        U kept = a;
        a = b;
        b = kept;
    }
    void swap(Matrix& other) {
        exchange(rows_, other.rows_);
        exchange(columns_, other.columns_);
        exchange(cells_, other.cells_);
    }

    int rows_ = 0, columns_ = 0;
    T* cells_ = nullptr;
};
// One row for each sample.
using Batch = Matrix<double>;

class Layer {
public:
    virtual ~Layer() = default;
    virtual Batch forward(const Batch& input) = 0;
    // Takes the gradient at the output, learns from it, and returns the gradient at the input.
    virtual Batch backward(const Batch& gradient, double rate) = 0;

protected:
    Batch input_;
};

class Dense : public Layer {
public:
    Dense(int inputs, int outputs, Random& random) : weights_(inputs, outputs), biases_(1, outputs) {
        weights_ = weights_.map([&random](double) { return between(random, -0.5, 0.5); });
    }
    Batch forward(const Batch& input) override {
        input_ = input;
        Batch output = input * weights_;
        for (int row = 0; row < output.rows(); ++row)
            for (int column = 0; column < output.columns(); ++column) output(row, column) += biases_(0, column);
        return output;
    }
    Batch backward(const Batch& gradient, double rate) override {
        Batch earlier = gradient * weights_.transposed();
        weights_ -= input_.transposed() * gradient * rate;
        for (int row = 0; row < gradient.rows(); ++row)
            for (int column = 0; column < gradient.columns(); ++column)
                biases_(0, column) -= rate * gradient(row, column);
        return earlier;
    }

private:
    Matrix<double> weights_, biases_;
};

template <class Curve>
class Activation : public Layer {
public:
    Batch forward(const Batch& input) override {
        input_ = input;
        return input.map(Curve::value);
    }
    Batch backward(const Batch& gradient, double) override {
        Batch earlier = input_.map(Curve::slope);
        for (int row = 0; row < earlier.rows(); ++row)
            for (int column = 0; column < earlier.columns(); ++column) earlier(row, column) *= gradient(row, column);
        return earlier;
    }
};
struct LeakyRamp {
    static double value(double x) { return x > 0 ? x : 0.1 * x; }
    static double slope(double x) { return x > 0 ? 1 : 0.1; }
};
struct SoftSign {
    static double damping(double x) { return x < 0 ? 1 - x : 1 + x; }
    static double value(double x) { return x / damping(x); }
    static double slope(double x) { return 1 / (damping(x) * damping(x)); }
};

class Network {
public:
    Network() = default;
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;
    ~Network() {
        while (depth_ > 0) delete layers_[--depth_];
    }
    Network& operator<<(Layer* layer) {
        layers_[depth_++] = layer;
        return *this;
    }
    Batch operator()(Batch signal) {
        for (int at = 0; at < depth_; ++at) signal = layers_[at]->forward(signal);
        return signal;
    }
    void train(const Batch& input, const Batch& wanted, double rate) {
        Batch gradient = (*this)(input);
        gradient -= wanted;
        for (int at = depth_ - 1; at >= 0; --at) gradient = layers_[at]->backward(gradient, rate);
    }

private:
    Layer* layers_[8] = {};
    int depth_ = 0;
};

// Points of a square, to be told apart by whether they lie on a ring.
struct Samples {
    Samples(int count, Random& random) : points(count, 2), labels(count, 1) {
        for (int row = 0; row < count; ++row) {
            double x = points(row, 0) = between(random, -2, 2);
            double y = points(row, 1) = between(random, -2, 2);
            labels(row, 0) = x * x + y * y > 0.8 && x * x + y * y < 3 ? 1 : -1;
        }
    }
    Batch points, labels;
};

int main() {
    Random random(seed);
    Network network;
    network << new Dense(2, 24, random) << new Activation<LeakyRamp> << new Dense(24, 16, random)
            << new Activation<SoftSign> << new Dense(16, 1, random);
    for (int step = 0; step < 9000; ++step) {
        Samples lesson(16, random);
        network.train(lesson.points, lesson.labels, 0.004);
    }
    Samples exam(1000, random);
    Batch answers = network(exam.points);
    int correct = 0;
    double loss = 0;
    for (int row = 0; row < answers.rows(); ++row) {
        double error = answers(row, 0) - exam.labels(row, 0);
        correct += answers(row, 0) * exam.labels(row, 0) > 0;
        loss += error * error;
    }
    printf("correct %d\nloss %.4f\n", correct, loss);
}
