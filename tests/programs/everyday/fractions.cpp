// Rational numbers with every operator.
#include <cstdio>
#include <cstdlib>

class Fraction {
	long num, den;
	static constexpr long gcd(long a, long b) { return b ? gcd(b, a % b) : a < 0 ? -a : a; }
public:
	constexpr Fraction(long n = 0, long d = 1) : num((d < 0 ? -n : n) / gcd(n, d)), den((d < 0 ? -d : d) / gcd(n, d)) {}
	constexpr long top() const { return num; }
	constexpr long bottom() const { return den; }
	explicit constexpr operator double() const { return double(num) / den; }
	constexpr Fraction operator-() const { return Fraction(-num, den); }
	Fraction& operator++() { num += den; return *this; }
	const Fraction operator++(int) { Fraction old(*this); operator++(); return old; }
	Fraction& operator*=(Fraction f) { return *this = {num * f.num, den * f.den}; }
	bool operator!() const { return !num; }
	static const Fraction half;
};
const Fraction Fraction::half(1, 2);

constexpr Fraction operator+(Fraction a, Fraction b) { return {a.top() * b.bottom() + b.top() * a.bottom(), a.bottom() * b.bottom()}; }
constexpr Fraction operator-(Fraction a, Fraction b) { return a + -b; }
inline Fraction operator*(Fraction a, const Fraction& b) { return a *= b; }
inline Fraction operator/(const Fraction& a, const Fraction& b) { return a * Fraction(b.bottom(), b.top()); }
constexpr Fraction operator""_th(unsigned long long d) { return Fraction(1, d); }
#define COMPARE(op) constexpr bool operator op(Fraction a, Fraction b) { return (a - b).top() op 0; }
COMPARE(==) COMPARE(<) COMPARE(>=)
#undef COMPARE

static_assert(6_th + 3_th == Fraction(-2, -4), "sums reduce");

struct Out {
	const Out& operator<<(const char* s) const { fputs(s, stdout); return *this; }
	const Out& operator<<(double d) const { printf("%.5f", d); return *this; }
	const Out& operator<<(bool b) const { return *this << (b ? "true" : "false"); }
	const Out& operator<<(void (*f)()) const { f(); return *this; }
} const out = {};
const Out& operator<<(const Out& o, Fraction f) { printf(f.bottom() == 1 ? "%ld" : "%ld/%ld", f.top(), f.bottom()); return o; }
void endl() { puts(""); }

int main() {
	Fraction h;
	for (Fraction k = 1; k < 11; k++) h = h + 1 / k;
	out << h << " = " << static_cast<double>(h) << endl;
	out << 2 * Fraction::half - 4_th << " " << (h >= 3) << " " << !(h - h) << endl;
	ldiv_t parts = ldiv(h.top(), h.bottom());
	out << Fraction(parts.quot) << " and " << Fraction(parts.rem, h.bottom()) << endl;
}
