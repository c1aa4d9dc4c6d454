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

fn program(once: &str, declarations: &str, statement: &str, copies: usize) -> String {
    let repeat = |text: &str| (0..copies).map(|copy| text.replace('@', &copy.to_string())).collect::<String>();
    let (declarations, statements) = (repeat(declarations), repeat(statement));
    format!(
        "#include <cstdio>\n{once}{declarations}int main(int count, char**) {{\n    unsigned total = count;\n\
         {statements}    std::printf(\"%u\\n\", total);\n}}\n"
    )
}
