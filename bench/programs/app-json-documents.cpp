// Documents are generated, printed, parsed by recursive descent into a class hierarchy, and printed again.
#include <ctype.h>
#include <stdio.h>

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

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

struct Value {
    virtual ~Value() = default;
    virtual void print(std::string& out) const = 0;
};
using Owned = std::unique_ptr<Value>;

struct Number : Value {
    explicit Number(long value) : value(value) {}
    void print(std::string& out) const override { out += std::to_string(value); }
    long value;
};
struct Text : Value {
    explicit Text(std::string value) : value(std::move(value)) {}
    void print(std::string& out) const override { out += '"' + value + '"'; }
    std::string value;
};
struct List : Value {
    void print(std::string& out) const override {
        out += '[';
        for (const Owned& item : items) {
            item->print(out);
            out += ',';
        }
        out += ']';
    }
    std::vector<Owned> items;
};
struct Object : Value {
    void print(std::string& out) const override {
        out += '{';
        for (const auto& [key, value] : members) {
            out += '"' + key + "\":";
            value->print(out);
            out += ',';
        }
        out += '}';
    }
    std::map<std::string, Owned> members;
};

class Parser {
public:
    explicit Parser(const std::string& text) : text_(text) {}
    Owned value() {
        if (peek() == '"') return std::make_unique<Text>(quoted());
        if (accept('[')) {
            auto list = std::make_unique<List>();
            for (; !accept(']'); expect(',')) list->items.push_back(value());
            return list;
        }
        if (accept('{')) {
            auto object = std::make_unique<Object>();
            for (; !accept('}'); expect(',')) {
                std::string key = quoted();
                expect(':');
                object->members[key] = value();
            }
            return object;
        }
        long number = 0;
        while (isdigit(peek())) number = number * 10 + (text_[position_++] - '0');
        return std::make_unique<Number>(number);
    }

private:
    char peek() const { return text_.at(position_); }
    bool accept(char wanted) { return peek() == wanted && ++position_; }
    void expect(char wanted) {
        if (!accept(wanted)) throw std::runtime_error(std::string("expected ") + wanted);
    }
    std::string quoted() {
        std::string letters;
        for (expect('"'); !accept('"');) letters += text_[position_++];
        return letters;
    }
    const std::string& text_;
    size_t position_ = 0;
};

std::string word(Random& random) {
    std::string letters(2 + random.below(12), ' ');
    for (char& letter : letters) letter = static_cast<char>('a' + random.below(26));
    return letters;
}

Owned generate(Random& random, int depth) {
    if (depth == 0 && random.below(2)) return std::make_unique<Number>(random.below(100000));
    if (depth == 0) return std::make_unique<Text>(word(random));
    auto list = std::make_unique<List>();
    for (unsigned n = 1 + random.below(4); n > 0; --n) {
        auto object = std::make_unique<Object>();
        for (unsigned k = 1 + random.below(3); k > 0; --k) {
            std::string key = word(random);
            object->members[key] = generate(random, depth - 1);
        }
        list->items.push_back(std::move(object));
    }
    return list;
}

int main() {
    Random random(seed);
    size_t bytes = 0, faithful = 0;
    for (int round = 0; round < 300; ++round) {
        std::string first, second;
        generate(random, 4)->print(first);
        Parser(first).value()->print(second);
        bytes += second.size();
        faithful += first == second;
    }
    printf("%zu bytes, %zu faithful\n", bytes, faithful);
}
