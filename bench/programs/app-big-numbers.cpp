// Arbitrary-precision integers as a value class: factorials, Fibonacci numbers and their digits.
#include <stdio.h>

#include <algorithm>
#include <string>
#include <vector>

// Volatile, so that the inputs are unknown until run time.
volatile unsigned size = 9000;

class Natural {
public:
    Natural(unsigned value = 0) : limbs_(1, value) {}

    Natural& operator+=(const Natural& other) {
        limbs_.resize(std::max(limbs_.size(), other.limbs_.size()));
        unsigned carry = 0;
        for (size_t i = 0; i < limbs_.size(); ++i) {
            unsigned sum = limbs_[i] + other.limb(i) + carry;
            carry = sum >= kBase;
            limbs_[i] = carry ? sum - kBase : sum;
        }
        if (carry) limbs_.push_back(carry);
        return *this;
    }
    friend Natural operator+(Natural left, const Natural& right) { return left += right; }
    friend Natural operator*(const Natural& left, const Natural& right) {
        Natural product;
        product.limbs_.resize(left.limbs_.size() + right.limbs_.size());
        for (size_t i = 0; i < left.limbs_.size(); ++i) {
            unsigned long long carry = 0;
            for (size_t j = 0; j < right.limbs_.size() || carry; ++j) {
                carry += product.limbs_[i + j] + 1ULL * left.limbs_[i] * right.limb(j);
                product.limbs_[i + j] = static_cast<unsigned>(carry % kBase);
                carry /= kBase;
            }
        }
        while (product.limbs_.size() > 1 && product.limbs_.back() == 0) product.limbs_.pop_back();
        return product;
    }
    std::string text() const {
        std::string digits = std::to_string(limbs_.back());
        for (auto limb = limbs_.rbegin() + 1; limb != limbs_.rend(); ++limb) {
            std::string group = std::to_string(*limb);
            digits += std::string(9 - group.size(), '0') + group;
        }
        return digits;
    }

private:
    static constexpr unsigned kBase = 1000000000;
    unsigned limb(size_t index) const { return index < limbs_.size() ? limbs_[index] : 0; }
    std::vector<unsigned> limbs_;
};

void report(const char* title, const Natural& number) {
    std::string digits = number.text();
    unsigned sum = 0;
    for (char digit : digits) sum += digit - '0';
    printf("%s: %zu digits that add up to %u\n", title, digits.size(), sum);
}

int main() {
    Natural factorial = 1, previous = 0, current = 1;
    for (unsigned n = 2; n <= size; ++n) factorial = Natural(n) * factorial;
    for (unsigned n = 0; n < 5 * size; ++n) {
        previous = previous + current;
        std::swap(previous, current);
    }
    report("factorial", factorial);
    report("fibonacci", current);
    report("square", factorial * factorial);
}
