// flags: -fconstexpr-depth=8 -ftemplate-depth=8
constexpr int sum(int n) { return n ? n + sum(n - 1) : 0; }
constexpr int shallow = sum(6);
template <int N> struct Count { static const int value = Count<N - 1>::value + 1; }; // error
template <> struct Count<0> { static const int value = 0; };
static_assert(sum(20) == 210, ""); // error
int deep = Count<20>::value;
