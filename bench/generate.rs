//! Programs of any size, all of whose code is reached. In the texts, `@` stands for the number of the copy.

const HIERARCHY: &str = "\
class Shape@ {
public:
    explicit Shape@(unsigned id) : id_(id) {}
    virtual ~Shape@() {}
    virtual unsigned area() const = 0;
    unsigned id() const { return id_; }
private:
    unsigned id_;
};
struct Counted@ {
    unsigned uses = 0;
    virtual void use(unsigned times) { uses += times; }
};
class Box@ : public Shape@, public Counted@ {
public:
    Box@(unsigned width, unsigned height) : Shape@(@), width_(width), height_(height) {}
    unsigned area() const override { return width_ * height_; }
    void use(unsigned times) override {
        for (unsigned turn = 0; turn < times; ++turn) {
            if (turn % 2 == 0) width_ += turn;
            else height_ += id();
        }
        Counted@::use(times);
    }
    Box@& operator+=(const Box@& other) {
        width_ += other.width_;
        return *this;
    }
private:
    unsigned width_, height_;
};
unsigned step@(unsigned seed) {
    Box@ box(seed % 7, @ % 5);
    Box@* copy = new Box@(box);
    static_cast<Counted@*>(copy)->use(3);
    box += *copy;
    Shape@* shape = copy;
    unsigned result = seed * 31 + shape->area() + box.area();
    delete shape;
    return result;
}
";

const COMMON_HEADER: &str = "\
#pragma once
#include <map>
#include <memory>
#include <string>
#include <vector>
struct Item {
    bool is_open;
    std::string name;
    int count;
};
struct Store {
    virtual ~Store() = default;
    virtual unsigned total() const = 0;
};
";

const PART_HEADER: &str = "\
#pragma once
#include \"common.h\"
class Depot@ : public Store {
public:
    explicit Depot@(unsigned seed);
    unsigned total() const override;
private:
    char grade_;
    std::vector<Item> items_;
    bool is_sorted_;
    std::map<std::string, unsigned> index_;
};
unsigned visit@(unsigned seed);
";

const PART_SOURCE: &str = "\
Depot@::Depot@(unsigned seed) : grade_('a'), is_sorted_(false) {
    for (unsigned number = 0; number < seed % 5; ++number) {
        items_.push_back({true, std::to_string(number + @), 1});
        index_[items_.back().name] = number;
    }
}
unsigned Depot@::total() const {
    unsigned sum = grade_ + is_sorted_;
    for (const auto& [name, number] : index_) sum += name.size() + items_[number].count;
    return sum;
}
unsigned visit@(unsigned seed) {
    std::unique_ptr<Store> store = std::make_unique<Depot@>(seed);
    return store->total() + step@(seed);
}
";

/// The names and texts of so many sources that use the library, of a header for each, and of one that all share.
pub fn project(sources: usize) -> Vec<(String, String)> {
    let main = program("", "#include \"part@.h\"\n", "    total = visit@(total);\n", sources - 1);
    let parts = (0..sources - 1).flat_map(|part| {
        let numbered = |text: &str| text.replace('@', &part.to_string());
        let source = numbered(&format!("#include \"part@.h\"\n{HIERARCHY}{PART_SOURCE}"));
        [(numbered("part@.h"), numbered(PART_HEADER)), (numbered("part@.cpp"), source)]
    });
    [("common.h".to_owned(), COMMON_HEADER.to_owned()), ("main.cpp".to_owned(), main)]
        .into_iter()
        .chain(parts)
        .collect()
}

/// About so many lines of small class hierarchies.
pub fn hierarchies(lines: usize) -> String {
    program("", HIERARCHY, "    total = step@(total);\n", lines / (HIERARCHY.lines().count() + 1))
}

/// So many classes with one base.
pub fn siblings(count: usize) -> String {
    let base = "struct Base { virtual unsigned mix(unsigned) const = 0; };\n\
        unsigned mix(const Base& base, unsigned seed) { return base.mix(seed); }\n";
    let class = "struct Kind@ : Base { unsigned mix(unsigned seed) const override { return seed * 31 + @; } };\n";
    program(base, class, "    total = mix(Kind@(), total);\n", count)
}

/// So many instances of one class template.
pub fn instantiations(count: usize) -> String {
    let template = "template <unsigned N> struct Cell {\n    unsigned value;\n    \
        explicit Cell(unsigned seed) : value(seed + N) {}\n    unsigned mix() const { return value * 31; }\n};\n";
    program(template, "", "    total = Cell<@>(total).mix();\n", count)
}

/// So many statements in one function.
pub fn statements(count: usize) -> String {
    program("", "", "    if (total % 3 == @ % 3) total = total * 31 + @;\n", count)
}

pub fn program(once: &str, declarations: &str, statement: &str, copies: usize) -> String {
    let repeat = |text: &str| (0..copies).map(|copy| text.replace('@', &copy.to_string())).collect::<String>();
    let (declarations, statements) = (repeat(declarations), repeat(statement));
    format!(
        "#include <cstdio>\n{once}{declarations}int main(int count, char**) {{\n    unsigned total = count;\n\
         {statements}    std::printf(\"%u\\n\", total);\n}}\n"
    )
}
