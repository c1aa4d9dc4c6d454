// A calculator: recursive descent into a tree, with a visitor.
#include <cctype>
#include <cstdio>
#include <cstdlib>

struct Number; struct Binary; struct Negate;
struct Visitor {
  virtual void visit(const Number&) = 0;
  virtual void visit(const Binary&) = 0;
  virtual void visit(const Negate&) = 0;
 protected:
  ~Visitor() = default;
};
struct Expr {
  Expr() = default;
  Expr(const Expr&) = delete;
  virtual ~Expr() = 0;
  virtual void accept(Visitor&) const = 0;
};
Expr::~Expr() = default;

#define VISITABLE void accept(Visitor& v) const override { v.visit(*this); }
struct Number final : Expr { double value; explicit Number(double v) : value{v} {} VISITABLE };
struct Negate final : Expr { Expr* inner; explicit Negate(Expr* e) : inner{e} {} ~Negate() override { delete inner; } VISITABLE };
struct Binary final : Expr {
  char op; Expr *left, *right;
  Binary(char o, Expr* l, Expr* r) : op{o}, left{l}, right{r} {}
  ~Binary() override { delete left; delete right; }
  VISITABLE
};

namespace {
class Parser {
 public:
  explicit Parser(const char* s) : at_(s) {}
  auto Sum() -> Expr* {
    auto* e = Product();
    while (char op = Eat('+') + Eat('-')) e = new Binary(op, e, Product());
    return e;
  }
 private:
  Expr* Product() {
    Expr* e = Atom();
    for (char op; (op = Eat('*')) or (op = Eat('/'));) e = new Binary{op, e, Atom()};
    return e;
  }
  Expr* Atom() {
    if (Eat('-')) return new Negate(Atom());
    if (Eat('(')) { Expr* e = Sum(); Eat(')'); return e; }
    return new Number(std::strtod(at_, const_cast<char**>(&at_)));
  }
  char Eat(char c) { while (std::isspace(*at_)) ++at_; return *at_ == c ? *at_++ : '\0'; }
  const char* at_;
};
}  // namespace

int main() {
  struct Evaluate : Visitor {
    double result = 0;
    double of(const Expr* e) { e->accept(*this); return result; }
    void visit(const Number& n) override { std::printf("%g ", result = n.value); }
    void visit(const Negate& n) override { result = -of(n.inner); std::printf("neg "); }
    void visit(const Binary& b) override {
      const double l = of(b.left), r = of(b.right);
      switch (std::printf("%c ", b.op); b.op) {
        case '+': result = l + r; break;
        case '-': result = l - r; break;
        case '*': result = l * r; break;
        default: result = l / r;
      }
    }
  } evaluate;
  static const char* const inputs[]{"1 + 2 * 3", "-(4 - 6) / 0.25", "2*(3+4)*5 - 1e2", "1/0"};
  for (auto text : inputs) {
    Expr* tree = Parser(text).Sum();
    std::printf("= %g\n", evaluate.of(tree));
    delete tree;
  }
}
